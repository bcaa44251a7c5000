"""What stays in the chat after a turn."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.screens.screen import Screen, folded, lines
from bot.screens.view import View
from rules.record import End, Step
from rules.table.events import Event, Played, TurnEnded
from rules.table.idling import SKIPS_UNTIL_AWAY
from rules.table.seats import Status

_CHEERED = 4  # pizzas


def result(view: View, turn: Sequence[Event]) -> Screen:
    """From one turn's events. A turn that never ended was cut short by the end of its game."""
    ended = next((event for event in turn if isinstance(event, TurnEnded)), None)
    if ended is None:
        nobody_due = Screen(view.t.html("Nobody is left to play the last round."))
        return called_off(view) if view.table.called_off else nobody_due
    seat = view.table.seats[ended.seat]
    steps = [event.step for event in turn if isinstance(event, Played)]
    bust = ended.end is End.BUST
    cheer = None if bust or ended.skipped else _cheer(view, len(ended.baked))
    body = lines(
        cheer,
        _bust(view, ended) if bust else _taken(view, ended),
        _retold(steps) if seat.level else None,
        _way_back(view, ended.seat) if ended.skipped else None,
    )
    return Screen(body, dramatic=bust or cheer is not None)


def called_off(view: View) -> Screen:
    return Screen(view.t.html("The game is called off. For a new one: /newgame"))


def _taken(view: View, ended: TurnEnded) -> Markup:
    t, name, pizzas, n = view.t, view.names[ended.seat], "🍕" * ended.tokens, ended.score
    if ended.end is End.SKIP:
        return t.html("⏭ {name} misses a turn", name=name)
    if ended.skipped:
        return t.html("⏭ {name} misses a turn, but takes {pizzas}", name=name, pizzas=pizzas)
    return t.html("<b>{name} takes</b> {pizzas} · {n} in all", name=name, pizzas=pizzas, n=n)


def _cheer(view: View, pizzas: int) -> Markup | None:
    if pizzas > _CHEERED:
        return view.t.html("🎉🎺 <b>FIVE PIZZAS!</b> 🎺🎉\nA full oven! Applause for the chef!")
    return view.t.html("👏 <b>Four pizzas! Bravo!</b>") if pizzas == _CHEERED else None


def _bust(view: View, ended: TurnEnded) -> Markup:
    t, dice = view.t, ended.roll.emoji
    if ended.roll.only(ended.baked) == ended.roll:
        why = t.html("Rolled {dice}, and those pizzas are baked already.", dice=dice)
    else:
        why = t.html("The last die is {dice}, and it makes no pizza.", dice=dice)
    return lines(
        t.html("🔥 <b>{name} goes bust!</b>", name=view.names[ended.seat]),
        why,
        t.html("Burnt: {pizzas}", pizzas="🍕" * len(ended.baked)) if ended.baked else None,
        t.html("Earlier tokens are safe: {n}", n=ended.score) if ended.score else None,
    )


def _way_back(view: View, index: int) -> Markup | None:
    seat = view.table.seats[index]
    if seat.status is not Status.AWAY or seat.skips_running < SKIPS_UNTIL_AWAY:
        return None
    return view.t.html("💤 {name} is away. To come back: /join", name=view.names[index])


def _retold(steps: Sequence[Step]) -> Markup:
    """A computer's turn goes by in one edit, so its result tells it roll by roll."""
    told = []
    for step in steps:
        did = [f"🍕{pizza.topping.emoji}" for pizza in step.bake]
        did += [step.keep.emoji] if step.keep else []
        told.append(step.roll.emoji + (f" → {' '.join(did)}" if did else ""))
    return folded(lines(*told))
