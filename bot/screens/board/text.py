"""The board's text: the scores, the five plates, the roll, and the one question that is asked."""

from fractions import Fraction

from markupsafe import Markup

from bot.screens.results import last_result
from bot.screens.screen import bold, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from rules.dice import FACES, TOPPINGS, Dice
from rules.table.seats import Status
from rules.table.shortcuts import offered
from rules.table.stakes import MOST_A_TURN, Stakes, needed_to_tie
from rules.table.state import Idle
from rules.turn import HARD

_ABSENT = {Status.AWAY: " 💤", Status.REMOVED: " 🚫"}
_NBSP = "\N{NO-BREAK SPACE}"
_ALMOST_NONE = 0.05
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
    if not game.is_last_round:
        left = t.nhtml("{n} token left", "{n} tokens left", game.tokens_left)
        return lines(_scores(view), left)
    goal = None if view.table.mover is None else _goal(view)
    return lines(_scores(view), t.html("🔔 <b>The last round!</b>"), goal)


def news(view: View) -> Markup | None:
    """The last turn's result, for as long as the plates are empty."""
    table = view.table
    return None if table.last_step or table.draft.bakes else last_result(view)


def pizzas(view: View) -> Markup:
    turn, t = view.table.drafted, view.t
    stuck = turn.aside.only(turn.baked)
    usable = turn.aside - stuck
    plates = lines(
        " ".join(topping.emoji for topping in TOPPINGS),
        " ".join("🍕" if topping in turn.baked else "🍽️" for topping in TOPPINGS),
    )
    return lines(
        news(view) or plates,
        t.html("Set aside: {dice}", dice=_grouped(usable)) if usable else None,
        t.html("Stuck, and of no use: {dice}", dice=_grouped(stuck)) if stuck else None,
        t.html("<i>At most one 🧂 in a pizza</i>") if turn.max_salt == HARD else None,
    )


def roll(view: View) -> Markup:
    """What has just happened, and the rolled dice that are still in play."""
    turn, t = view.table.drafted, view.t
    spent = turn.rolled - turn.keepable
    return lines(
        "👉 " + _latest(view),
        f"🎲 {_grouped(turn.rolled)}" if turn.rolled else None,
        t.html("No longer needed: {dice}", dice=_grouped(spent)) if spent else None,
    )


def question(view: View) -> Markup:
    table, t = view.table, view.t
    if table.draft.picks:
        return t.html("To keep: {dice}", dice=table.draft.picked.emoji)
    if table.draft.needs_picker:
        return t.html("Tick the dice to keep.") if table.drafted.keepable else t.html("Roll on?")
    if view.stakes:
        return _stop_or_roll(view, view.stakes)
    if offered(table.running.turn)[0].stop:
        return t.html("<b>The fifth pizza is here!</b>")
    return t.html("Which dice to keep?")


def reminder(view: View) -> Markup | None:
    table, t = view.table, view.t
    if table.nudged and table.options.time_limit and table.idle is Idle.NOTHING:
        return t.html("⏰ <b>Your move! Time is running out.</b>")
    if table.nudged:
        return t.html("🔔 <b>Your move! The table is waiting.</b>")
    return None


def risk_in_words(risk: float, t: Texts) -> str:
    if risk < _ALMOST_NONE:
        return t.text("Almost no risk.") if risk else t.text("No risk at all.")
    if risk == 1:
        return t.text("🔥 It is sure to burn.")
    times, of = min(_ROUND_CHANCES, key=lambda each: abs(float(each) - risk)).as_integer_ratio()
    return t.ntext("🔥 It burns {n} time in {of}.", "🔥 It burns {n} times in {of}.", times, of=of)


def _stop_or_roll(view: View, stakes: Stakes) -> Markup:
    table, t = view.table, view.t
    top, *others = offered(table.running.turn)
    if others:
        found = t.html("<b>There is a choice of pizzas!</b>")
    elif len(top.bake) > 1:
        found = t.html("<b>Two pizzas at once!</b>")
    else:
        dice = top.bake[0].dice.emoji
        found = (
            t.html("<b>The first pizza:</b> {dice}", dice=dice),
            t.html("<b>A second pizza:</b> {dice}", dice=dice),
            t.html("<b>A third pizza:</b> {dice}", dice=dice),
            t.html("<b>A fourth pizza:</b> {dice}", dice=dice),
        )[len(table.running.turn.baked)]
    if not table.options.hints:
        return lines(found, t.html("One more, or stop?"))
    game = table.running
    hopeless = game.is_last_round and needed_to_tie(game) > MOST_A_TURN  # `_goal` has said so
    too_few = stakes.sure_loss and not hopeless
    return lines(
        found,
        t.html("One more? {risk}", risk=risk_in_words(stakes.risk, t)),
        t.html("🏆 Stop now, and you win!") if stakes.sure_win else None,
        t.html("Stopping now is not enough to win.") if too_few else None,
    )


def _scores(view: View) -> Markup:
    table, scores = view.table, view.table.running.scores
    best, shown = max(scores), []
    for index, (name, score, seat) in enumerate(zip(view.names, scores, table.seats, strict=True)):
        crown = f"👑{_NBSP}" if score == best and scores.count(best) == 1 else ""
        own = f"{crown}{name}{_NBSP}{score}{_ABSENT.get(seat.status, '')}"
        shown.append(bold(own) if index == table.mover else own)
    return Markup(" · ").join(shown)


def _goal(view: View) -> Markup:
    """What the player to move in the last round needs."""
    game, t = view.table.running, view.t
    to_tie = needed_to_tie(game)
    if to_tie < 0:
        return t.html("Already in the lead!")
    if to_tie > MOST_A_TURN:
        return t.html("Too far behind to win or tie. Bake for fun!")
    if game.still_due:
        to_lead = t.html("To take the lead: {pizzas}", pizzas="🍕" * (to_tie + 1))
    else:
        to_lead = t.html("To win: {pizzas}", pizzas="🍕" * (to_tie + 1))
    return lines(
        to_lead if to_tie < MOST_A_TURN else None,
        t.html("To tie: {pizzas}", pizzas="🍕" * to_tie) if to_tie else None,
    )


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
