"""The board's text: the scores, the five plates, the roll, and the one question that is asked."""

from fractions import Fraction

from markupsafe import Markup

from bot.screens.board import outlook
from bot.screens.board.keyboard import shows_recipe
from bot.screens.results import last_result
from bot.screens.screen import bold, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from rules.dice import FACES, TOPPINGS, Dice
from rules.table.seats import Status
from rules.table.shortcuts import offered
from rules.table.stakes import ALMOST_NO_RISK, Stakes
from rules.table.state import Idle
from rules.turn import HARD

_ABSENT = {Status.AWAY: " 💤", Status.REMOVED: " 🚫"}
_NBSP = "\N{NO-BREAK SPACE}"
# The chances that a child can picture.
_ROUND_CHANCES = [
    Fraction(each)
    for each in (
        *("1/20", "1/15", "1/10", "1/8", "1/7", "1/6", "1/5", "1/4", "1/3", "2/5", "1/2"),
        *("3/5", "2/3", "3/4", "4/5", "5/6", "9/10", "19/20"),
    )
]


def standing(view: View) -> Markup:
    game, t = view.table.running, view.t
    return lines(
        _scores(view),
        t.html("🔔 <b>The last round!</b>")
        if game.is_last_round
        else t.nhtml("{n} token left", "{n} tokens left", game.tokens_left),
        None if view.table.mover is None else outlook.so_far(view),
    )


def news(view: View) -> Markup | None:
    """The last turn's result, for as long as the plates are empty."""
    table = view.table
    return None if table.last_step or table.draft.bakes else last_result(view)


def plates(view: View) -> Markup:
    baked = view.table.drafted.baked
    return lines(
        " ".join(topping.emoji for topping in TOPPINGS),
        " ".join("🍕" if topping in baked else "🍽️" for topping in TOPPINGS),
    )


def aside(view: View) -> Markup | None:
    turn, t = view.table.drafted, view.t
    stuck = turn.aside.only(turn.baked)
    usable = turn.aside - stuck
    said = lines(
        t.html("Set aside: {dice}", dice=_grouped(usable)) if usable else None,
        t.html("Stuck, and of no use: {dice}", dice=_grouped(stuck)) if stuck else None,
        t.html("<i>At most one 🧂 in a pizza</i>") if turn.max_salt == HARD else None,
    )
    return said or None


def roll(view: View) -> Markup:
    """What has just happened, and the rolled dice that are still in play."""
    rolled = view.table.drafted.rolled
    return lines("👉 " + _latest(view), f"🎲 {_grouped(rolled)}" if rolled else None)


def spent(view: View) -> Markup | None:
    """The line on rolled dice that cannot be kept. It is left out if the mover may stop."""
    turn = view.table.drafted
    dice = None if view.stakes else turn.rolled - turn.keepable
    return view.t.html("No longer needed: {dice}", dice=_grouped(dice)) if dice else None


def question(view: View, *, brief: bool = False, offers_more: bool = True) -> Markup:
    """What the mover is asked. `brief` omits the risk if a green button says to roll on."""
    table, t = view.table, view.t
    if table.draft.picks:
        return t.html("To keep: {dice}", dice=table.draft.picked.emoji)
    if table.draft.picker and table.drafted.recipes():
        return t.html("Bake a pizza 🍕, or tick dice to keep.")
    if table.draft.picker:
        return t.html("Tick the dice to keep.") if table.drafted.keepable else t.html("Roll on?")
    if view.stakes:
        return _stop_or_roll(view, view.stakes, brief=brief) if offers_more else _pizzas_found(view)
    if (top := offered(table.running.turn)[0]).stop:
        return t.html("<b>The fifth pizza:</b> {dice}", dice=top.bake[0].dice.emoji)
    return t.html("Which dice to keep?")


def reminder(view: View) -> Markup | None:
    table, t = view.table, view.t
    if table.nudged and table.options.time_limit and table.idle is Idle.NOTHING:
        return t.html("⏰ <b>Your move! Time is running out.</b>")
    if table.nudged:
        return t.html("🔔 <b>Your move! The table is waiting.</b>")
    return None


def way_back(view: View) -> Markup | None:
    """How absent players come back. It names no command, since a card hears none."""
    seats, t = view.table.seats, view.t
    away = [
        name for name, seat in zip(view.names, seats, strict=True) if seat.status is Status.AWAY
    ]
    if len(away) > 1:
        return t.html("💤 Away: {names}. To come back, tap any button.", names=", ".join(away))
    return (
        t.html("💤 {name} is away. To come back, tap any button.", name=away[0]) if away else None
    )


def risk_in_words(risk: float, t: Texts) -> str:
    if risk < ALMOST_NO_RISK:
        return t.text("Almost no risk.") if risk else t.text("No risk at all.")
    if risk == 1:
        return t.text("🔥 They are all sure to burn.")
    times, of = min(_ROUND_CHANCES, key=lambda each: abs(float(each) - risk)).as_integer_ratio()
    return t.ntext(
        "🔥 {n} time in {of} they all burn.", "🔥 {n} times in {of} they all burn.", times, of=of
    )


def _stop_or_roll(view: View, stakes: Stakes, *, brief: bool) -> Markup:
    t, found = view.t, _pizzas_found(view)
    if not view.table.options.hints:
        return lines(found, t.html("One more, or stop?"))
    if brief and stakes.plainly_roll:
        return found
    return lines(found, t.html("One more? {risk}", risk=risk_in_words(stakes.risk, t)))


def _pizzas_found(view: View) -> Markup:
    """The pizzas that this roll can bake, with their dice unless the buttons show those."""
    turn, t = view.table.running.turn, view.t
    moves = offered(turn)
    recipes = [pizza.dice.emoji for move in moves for pizza in move.bake]
    if len(moves) > 1 and all(map(shows_recipe, moves)):
        return t.html("<b>There is a choice of pizzas!</b>")
    if len(moves) > 1:  # a line holds two recipes, and would break in the middle of a third
        # Translators: this and the next have room for about six letters beside their dice.
        return lines(t.html("<b>Choice:</b> {dice}", dice=" / ".join(recipes[:2])), *recipes[2:])
    dice = " + ".join(recipes)
    if len(recipes) > 1:
        return t.html("<b>Both:</b> {dice}", dice=dice)
    return (
        t.html("<b>The first pizza:</b> {dice}", dice=dice),
        t.html("<b>A second pizza:</b> {dice}", dice=dice),
        t.html("<b>A third pizza:</b> {dice}", dice=dice),
        t.html("<b>A fourth pizza:</b> {dice}", dice=dice),
    )[len(turn.baked)]


def _scores(view: View) -> Markup:
    table, scores = view.table, view.table.running.scores
    best, shown = max(scores), []
    for index, (name, score, seat) in enumerate(zip(view.names, scores, table.seats, strict=True)):
        crown = f"👑{_NBSP}" if score == best and scores.count(best) == 1 else ""
        own = f"{crown}{name}{_NBSP}{score}{_ABSENT.get(seat.status, '')}"
        shown.append(bold(own) if index == table.mover else own)
    return Markup(" · ").join(shown)


def _latest(view: View) -> Markup:
    table, t = view.table, view.t
    name, step = bold(view.mention(table.running.mover)), table.last_step
    if table.draft.bakes:
        baked = " + ".join(pizza.dice.emoji for pizza in table.draft.bakes)
        return t.html("{name} bakes {dice}", name=name, dice=baked)
    if step is None:
        return t.html("{name} rolls:", name=name)
    if step.bake:
        return t.html("{name} bakes and rolls:", name=name)
    return t.html("{name} keeps and rolls:", name=name)


def _grouped(dice: Dice) -> str:
    return " ".join(face.emoji * dice[face] for face in FACES if dice[face])
