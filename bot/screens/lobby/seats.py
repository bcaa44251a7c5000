"""The lobby's list of seats: take one away, change a computer's level, or say who starts."""

from markupsafe import Markup

from bot.screens.names import for_label, level_name
from bot.screens.screen import Button, Row, in_rows, lines
from bot.screens.view import View
from bot.screens.widths import shortened
from rules.table import actions
from rules.table.seats import Level

_LEVELS = list(Level)


def explained(view: View) -> Markup:
    t = view.t
    levels = t.html(
        "⭐ The Trainee is in a hurry to cash in.\n"
        "⭐⭐ The Cook plays it steady.\n"
        "⭐⭐⭐ The Chef plays to win.\n"
        "Tap the stars to change a computer's level."
    )
    any_computer = any(seat.level for seat in view.table.seats)
    any_guest = any(seat.owner is not None for seat in view.table.seats)
    return lines(
        t.html("👥 <b>Line-up</b>\n❌ takes a player out of this game for good."),
        t.html("To rename a guest: /guests") if any_guest else None,
        levels if any_computer else None,
    )


def rows(view: View, starter: int | None) -> list[Row]:
    seats = list(enumerate(view.table.seats))
    others = [_remove(view, i) for i, seat in seats if not seat.level and i != view.table.host]
    computers = [[_level(view, i, seat.level), _remove(view, i)] for i, seat in seats if seat.level]
    return [*computers, *in_rows(others, 2), *_starter_row(view, starter)]


def _starter_row(view: View, starter: int | None) -> list[Row]:
    table = view.table
    if starter is None or not table.has_quorum:
        return []
    label = shortened(view.t.text("🔄 First turn: {name}", name=for_label(view.names[starter])), 1)
    after = (starter + 1) % len(table.seats)
    return [[view.button(label, actions.ChooseStarter(after, table.seating))]]


def _level(view: View, seat: int, level: Level) -> Button:
    rank = _LEVELS.index(level)
    after = _LEVELS[(rank + 1) % len(_LEVELS)]
    label = shortened(f"{'⭐' * (rank + 1)} {level_name(level, view.t)}", 2)
    return view.button(label, actions.SetLevel(seat, view.table.seating, after))


def _remove(view: View, seat: int) -> Button:
    return view.button(view.name_labels("❌")[seat], actions.Remove(seat, view.table.seating))
