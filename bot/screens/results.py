"""How a turn ended: a line or two for the next board, and a whole screen for the big moments."""

from markupsafe import Markup

from bot.screens.screen import Screen, lines
from bot.screens.view import View
from rules.dice import TOPPINGS
from rules.record import End
from rules.table.events import Cause, TurnEnded
from rules.table.seats import Status
from storage.chats import Kind


def last_result(view: View) -> Markup | None:
    """Nothing in it is bold, which would hide whose roll it is now."""
    ended, t = view.table.last_turn, view.t
    if ended is None:
        return None
    if ended.skipped:
        return lines(_cut_short(view, ended), _absence(view, ended))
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
    """What holds the board for a moment after a dramatic turn."""
    ended, t = view.table.last_turn, view.t
    assert ended is not None, "a turn has ended"
    if ended.end is not End.BUST:
        fanfare = t.html("🎉🎺 <b>FIVE PIZZAS!</b> 🎺🎉\nA full oven! Applause for the chef!")
        return Screen(lines(fanfare, _stopped(view, ended)))
    all_baked = ended.roll.only(ended.baked) == ended.roll
    body = lines(
        t.html("🔥 <b>{name} goes bust!</b>", name=view.names[ended.seat]),
        f"🎲 {ended.roll.emoji}",
        t.html("Those pizzas are baked already.")
        if all_baked
        else t.html("That is the last die, and it makes no pizza."),
        t.html("Burnt: {pizzas}", pizzas="🍕" * len(ended.baked)) if ended.baked else None,
        t.html("Earlier tokens are safe: {n}", n=ended.score) if ended.score else None,
    )
    return Screen(body)


def called_off(view: View) -> Screen:
    if view.kind is Kind.INLINE:
        return Screen(view.t.html("The game is called off."))
    return Screen(view.t.html("The game is called off. For a new one: /newgame"))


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
    if not ended.baked:
        return why
    if not ended.tokens:
        outcome = t.html("Lost: {pizzas}", pizzas="🍕" * len(ended.baked))
    elif ended.tokens < len(ended.baked):
        outcome = t.html("Taken: {pizzas}, all that was left", pizzas="🍕" * ended.tokens)
    else:
        outcome = t.html("Taken: {pizzas}", pizzas="🍕" * ended.tokens)
    return why + " " + outcome


def _absence(view: View, ended: TurnEnded) -> Markup | None:
    """It names no command, since an inline message has no chat to send one in."""
    seat, t = view.table.seats[ended.seat], view.t
    if view.table.is_closed:
        return None
    if seat.status is Status.AWAY:
        name = view.names[ended.seat]
        return t.html("💤 {name} is away. To come back, tap any button.", name=name)
    if seat.is_present and seat.skips_running:
        return t.html("Twice in a row, and a player is marked away.")
    return None
