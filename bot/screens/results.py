"""How a turn ended: a line or two for the next board, and a whole screen for the big moments."""

from markupsafe import Markup

from bot.screens.screen import Screen, lines
from bot.screens.view import View
from rules.dice import TOPPINGS
from rules.record import End
from rules.table.events import Cause, TurnEnded
from rules.table.idling import SKIPS_UNTIL_AWAY
from rules.table.seats import Status


def last_result(view: View) -> Markup | None:
    """How the latest turns ended. None of it is bold, so that the mover's name stands out."""
    table = view.table
    if table.last_turn is None:
        return None
    return lines(*(_result(view, ended) for ended in (*table.earlier_turns, table.last_turn)))


def _result(view: View, ended: TurnEnded) -> Markup:
    t = view.t
    if ended.skipped:
        return lines(_cut_short(view, ended), _warning(view, ended))
    name, pizzas = view.names[ended.seat], "🍕" * len(ended.baked)
    if ended.end is not End.BUST:
        cheer = {4: "👏 ", 5: "🎉 "}.get(len(ended.baked), "")
        return cheer + _stopped(view, ended)
    if not pizzas:
        return t.html("🔥 {name} goes bust", name=name)
    return t.html("🔥 {name} goes bust, and burns {pizzas}", name=name, pizzas=pizzas)


def is_dramatic(ended: TurnEnded) -> bool:
    return ended.end is End.BUST or len(ended.baked) == len(TOPPINGS)


def interlude(view: View) -> Screen:
    """The screen that is shown for a moment after a bust or five pizzas."""
    ended, t = view.table.last_turn, view.t
    assert ended is not None, "a turn has ended"
    if ended.end is not End.BUST:
        return Screen(lines(drama(view, ended), _stopped(view, ended)))
    safe = t.html("Earlier tokens are safe: {n}", n=ended.score) if ended.score else None
    return Screen(lines(drama(view, ended), safe))


def drama(view: View, ended: TurnEnded) -> Markup:
    """Five pizzas, or a bust with the roll that caused it."""
    t = view.t
    if ended.end is not End.BUST:
        return t.html("🎉🎺 <b>FIVE PIZZAS!</b> 🎺🎉\nA full oven! Applause for the chef!")
    all_baked = ended.roll.only(ended.baked) == ended.roll
    return lines(
        t.html("🔥 <b>{name} goes bust!</b>", name=view.names[ended.seat]),
        f"🎲 {ended.roll.emoji}",
        t.html("Those pizzas are baked already.")
        if all_baked
        else t.html("That is the last die, and it makes no pizza."),
        t.html("Burnt: {pizzas}", pizzas="🍕" * len(ended.baked)) if ended.baked else None,
    )


def called_off(view: View) -> Screen:
    """The last screen of a table that was called off.

    If the game had begun, it says who ended it and the scores, so that nobody can hide a loss by
    ending the game.
    """
    t, game, by = view.t, view.table.game, view.table.called_off_by
    anew = t.html("For a new one: /newgame") if view.can.hear_commands else None
    said = t.html("The game is called off.")
    if game and by.seat is not None:
        said = t.html("{name} calls the game off.", name=view.names[by.seat])
    elif game and by.admin:
        said = t.html("A chat admin calls the game off.")
    scores = None
    if game:
        each = zip(view.names, game.scores, strict=True)
        stood = " · ".join(f"{name}\N{NO-BREAK SPACE}{score}" for name, score in each)
        scores = t.html("The score was: {scores}.", scores=stood)
    return Screen(Markup(" ").join(filter(None, (said, scores, anew))))


def _stopped(view: View, ended: TurnEnded) -> Markup:
    t, name, pizzas = view.t, view.names[ended.seat], "🍕" * len(ended.baked)
    if ended.tokens == len(ended.baked):
        return t.html("{name} takes {pizzas}", name=name, pizzas=pizzas)
    return t.nhtml(
        "{name} bakes {pizzas}, but only {n} token was left",
        "{name} bakes {pizzas}, but only {n} tokens were left",
        ended.tokens,
        name=name,
        pizzas=pizzas,
    )


def _cut_short(view: View, ended: TurnEnded) -> Markup:
    t, name = view.t, view.names[ended.seat]
    why = {
        Cause.TIME: t.html("⏰ {name} runs out of time.", name=name),
        Cause.OTHERS: t.html("⏭ {name} is skipped by the others.", name=name),
        Cause.LEFT: t.html("🚪 {name} leaves the table.", name=name),
        None: t.html("⏭ {name} misses a turn.", name=name),
    }[ended.cause]
    if ended.cause is Cause.LEFT and view.table.seats[ended.seat].status is Status.REMOVED:
        why = t.html("🚫 {name} is removed from the game.", name=name)
    if not ended.baked:
        return why
    if not ended.tokens:
        outcome = t.html("Lost: {pizzas}", pizzas="🍕" * len(ended.baked))
    elif ended.tokens < len(ended.baked):
        outcome = t.html("Taken: {pizzas}, all that was left", pizzas="🍕" * ended.tokens)
    else:
        outcome = t.html("Taken: {pizzas}", pizzas="🍕" * ended.tokens)
    return why + " " + outcome


def _warning(view: View, ended: TurnEnded) -> Markup | None:
    """A warning for a player who has a turn to come, if one more skip would mark them away."""
    table, seat = view.table, view.table.seats[ended.seat]
    has_a_turn = seat.is_present and not table.is_closed and not table.running.is_last_round
    if has_a_turn and seat.skips_running == SKIPS_UNTIL_AWAY - 1:
        name = view.names[ended.seat]
        return view.t.html("One more skip, and {name} is marked away.", name=name)
    return None
