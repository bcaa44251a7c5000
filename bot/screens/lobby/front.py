"""The lobby's front, and what it has in common with its other pages."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from bot.screens.buttons import SeatGuest
from bot.screens.lobby import seats, settings
from bot.screens.names import for_label, name_of
from bot.screens.screen import BLANK, Button, Row, Screen, Style, button, in_rows, lines
from bot.screens.view import View
from bot.screens.widths import shortened
from rules.game import MAX_PLAYERS
from rules.table import actions
from rules.table.state import Page
from storage.players import Player

# The closed lobby gives the whole fingerprint; this much of it fits on a line of the open one.
_SHORT_FINGERPRINT = 16


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What the lobby shows that is not on the table."""

    starter: int | None
    fingerprint: str
    private: bool
    known_guests: Sequence[Player]
    anyone_to_call: bool


def lobby(view: View, around: Surroundings) -> Screen:
    table, t = view.table, view.t
    done = [view.button(t.text("⬅️ Done"), actions.Show(Page.MAIN))]
    match table.page:
        case Page.MAIN:
            intro, rows = _intro(view), _main_rows(view, around)
        case Page.SETTINGS:
            intro = settings.explained(t)
            rows = settings.rows(table.options, view.game_id, t)
            rows += [*_starter_row(view, around.starter), done]
        case Page.SEATS:
            intro, rows = seats.explained(view), [*seats.rows(view), done]
    if table.page is not Page.MAIN:  # a menu left open holds nobody up
        rows.append([*([] if around.private else [_join(view)]), _start(view)])
    seal = t.html("🔒 Fair dice: <code>{hash}</code>", hash=around.fingerprint[:_SHORT_FINGERPRINT])
    first = None if around.starter is None else view.names[around.starter]
    body = lines(
        intro,
        BLANK,
        _players(view),
        t.html("{name} starts", name=first) if table.has_quorum else _wanted(view, around),
        settings.summary(table.options, table.tokens, t),
        seal if table.page is Page.MAIN else None,
    )
    return Screen(body, rows)


def closed(view: View, fingerprint: str) -> Screen:
    table, t = view.table, view.t
    seal = t.html("🔒 Fingerprint of this game's dice:\n<code>{hash}</code>", hash=fingerprint)
    return Screen(
        lines(
            t.html("🍕 <b>The game is on!</b>"),
            _players(view),
            settings.summary(table.options, table.tokens, t),
            Markup("<blockquote expandable>{}</blockquote>").format(seal),
        )
    )


def _intro(view: View) -> Markup:
    return view.t.html(
        "🍕 <b>Pizza Marathon</b>\n"
        "Four matching dice make a pizza.\n"
        "Salt 🧂 is the joker.\n"
        "Stop in time: every pizza earns a token."
    )


def _players(view: View) -> Markup:
    return view.t.html("Playing: {names}", names=", ".join(view.names) or "—")


def _wanted(view: View, around: Surroundings) -> Markup:
    if around.private:
        return view.t.html("Add a computer or a guest to play with.")
    return view.t.html("It takes two to play. Who else is in?")


def _join(view: View) -> Button:
    return view.button(view.t.text("🙋 I'm in"), actions.Join(), Style.GREEN)


def _start(view: View) -> Button:
    return view.button(view.t.text("▶️ Start"), actions.Start(), Style.BLUE)


def _main_rows(view: View, around: Surroundings) -> list[Row]:
    table, t = view.table, view.t
    rows: list[Row] = []
    if not around.private or table.host is None:
        rows.append([_join(view), view.button(t.text("🚪 Leave"), actions.Leave())])
    extras = []
    if len(table.seats) < MAX_PLAYERS:
        guest = view.button(t.text("🧒 Guest"), actions.AskName())
        rows.append([guest, view.button(t.text("🤖 Computer"), actions.AddComputer())])
        extras += [_known_guest(view, guest) for guest in around.known_guests]
        if around.anyone_to_call and not table.gathered:
            extras.append(view.button(t.text("📣 Call players"), actions.Gather()))
    if len(table.seats) > 1:
        extras.append(view.button(t.text("👥 Line-up"), actions.Show(Page.SEATS)))
    menu = view.button(t.text("⚙️ Settings"), actions.Show(Page.SETTINGS))
    return [*rows, *in_rows(extras, 2), [menu, _start(view)]]


def _known_guest(view: View, guest: Player) -> Button:
    label = shortened(f"+ {for_label(name_of(guest, view.t))}", 2)
    return button(label, SeatGuest(view.game_id, guest.id))


def _starter_row(view: View, starter: int | None) -> list[Row]:
    table = view.table
    if starter is None or not table.has_quorum:
        return []
    label = shortened(view.t.text("🔄 First turn: {name}", name=for_label(view.names[starter])), 1)
    after = (starter + 1) % len(table.seats)
    return [[view.button(label, actions.ChooseStarter(after, table.seating))]]
