"""What stays in the chat after a turn."""

from collections.abc import Sequence

from markupsafe import Markup

from bot.screens.screen import Screen, bold, lines
from bot.screens.view import View
from rules.record import End, Step
from rules.table.events import Event, Played, TurnEnded


def headline(view: View, ended: TurnEnded) -> Markup:
    t, name, pizzas = view.t, view.names[ended.seat], "🍕" * ended.tokens
    if ended.end is End.BUST:
        return t.html("🔥 {name} goes bust!", name=name)
    if ended.end is End.SKIP:
        return t.html("⏭ {name} misses a turn", name=name)
    if ended.skipped:
        return t.html("⏭ {name} misses a turn, but takes {pizzas}", name=name, pizzas=pizzas)
    return t.html("{name} takes {pizzas}", name=name, pizzas=pizzas)


def result(view: View, turn: Sequence[Event]) -> Screen:
    """From one turn's events. A turn that never ended belongs to a game that was called off."""
    ended = next((event for event in turn if isinstance(event, TurnEnded)), None)
    if ended is None:
        return called_off(view)
    steps = [event.step for event in turn if isinstance(event, Played)]
    by_computer = view.table.seats[ended.seat].level is not None
    return Screen(
        lines(
            bold(headline(view, ended)),
            _retold(steps) if by_computer else None,
            _bust(view, ended) if ended.end is End.BUST else _total(view, ended),
        )
    )


def called_off(view: View) -> Screen:
    return Screen(view.t.html("The game is called off. For a new one: /newgame"))


def _total(view: View, ended: TurnEnded) -> Markup:
    return view.t.nhtml("{n} token in all", "{n} tokens in all", ended.score)


def _bust(view: View, ended: TurnEnded) -> Markup:
    t = view.t
    if ended.roll.only(ended.baked) == ended.roll:
        why = t.html("Those pizzas are already baked, so there is nothing to keep.")
    else:
        why = t.html("The last die: no pizza to bake, and nothing left to roll.")
    return lines(
        t.html("Rolled: {dice}", dice=ended.roll.emoji),
        why,
        t.html("Burnt: {pizzas}", pizzas="🍕" * len(ended.baked)) if ended.baked else None,
        t.html("Earlier tokens are safe: {n}", n=ended.score) if ended.score else None,
    )


def _retold(steps: Sequence[Step]) -> Markup:
    """A computer's turn goes by in one edit, so its result tells it roll by roll."""
    told = []
    for step in steps:
        did = [f"🍕{pizza.topping.emoji}" for pizza in step.bake]
        did += [step.keep.emoji] if step.keep else []
        told.append(step.roll.emoji + (f" → {' '.join(did)}" if did else ""))
    return Markup("<blockquote expandable>{}</blockquote>").format(lines(*told))
