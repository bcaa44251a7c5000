"""The lobby's front, and what it has in common with its other pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from bot.screens import languages, pages
from bot.screens.buttons import AskRules, SeatGuest, Speak
from bot.screens.heights import first_that_fits
from bot.screens.lobby import seats, settings
from bot.screens.names import for_label
from bot.screens.screen import BLANK, Button, Row, Screen, Style, button, in_rows, lines
from bot.screens.view import View
from bot.screens.widths import shortened_all
from rules.game import MAX_PLAYERS
from rules.table import actions
from rules.table.state import Page
from storage.chats import Kind
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Surroundings:
    """What the lobby shows that is not on the table."""

    starter: int | None
    by_lot: bool
    known_guests: Sequence[Player]
    anyone_to_invite: bool


def lobby(view: View, around: Surroundings) -> Screen:
    table, t = view.table, view.t
    back = view.button(t.text("⬅️ Back"), actions.Show(Page.MAIN))
    match table.page:
        case Page.MAIN:
            intro = lines(pages.intro(t), None if view.can.notify else pages.for_now(t))
            rows = _front_rows(view, around)
        case Page.SETTINGS:
            intro = settings.explained(t)
            rows = settings.rows(
                table.options, view.game_id, view.data(actions.Show(Page.LANGUAGES)), t
            )
            rows += _about_players(view, around, back)
        case Page.LANGUAGES:
            intro, rows = languages.question(t), _language_rows(view, back)
        case Page.SEATS:
            intro, rows = seats.explained(view), [*seats.rows(view, around.starter), [back]]
    summary = settings.summary(table.options, table.tokens, t)
    who = lines(_players(view), _starter(view, around))
    # The line-up has the names on its buttons. So when room is short it keeps its intro, while any
    # other page keeps the names instead.
    shortest = lines(intro if table.page is Page.SEATS else _players(view), summary)
    bodies = (lines(intro, BLANK, who, summary), lines(intro, _players(view), summary), shortest)
    return first_that_fits(bodies, [*rows, _last_row(view)])


def _last_row(view: View) -> Row:
    """Every page ends with this row, so that a menu left open holds nobody up.

    When a message changes height, its lower edge stays in place. So ▶️ stays where it is however
    the rows above it change, and a second tap on any other button never lands on it.
    """
    t = view.t
    start = view.button(t.text("▶️ Start"), actions.Start(), Style.BLUE)
    if _is_alone(view):
        return [button(t.text("❓ Rules"), AskRules()), start]
    return [view.button(t.text("🙋 I'm in"), actions.Join(), Style.GREEN), start]


def _is_alone(view: View) -> bool:
    """Whether there is nobody in the chat who could still take a seat."""
    return view.kind is Kind.PRIVATE and view.table.host is not None


def _language_rows(view: View, back: Button) -> list[Row]:
    def turn_to(part: int) -> object:
        return view.data(actions.Show(Page.LANGUAGES, part))

    choice = partial(Speak, view.game_id)
    return languages.rows(view.t, view.table.part, choice, turn_to, back)


def _players(view: View) -> Markup:
    t, names, host = view.t, list(view.names), view.table.host
    if host is not None:
        names[host] = t.text("{name} (host)", name=names[host])
    return t.html("Playing: {names}", names=", ".join(names) or "—")


def _starter(view: View, around: Surroundings) -> Markup:
    t = view.t
    if around.starter is None or not view.table.has_quorum:
        if view.kind is Kind.PRIVATE:
            return t.html("Add a computer or a guest to play with.")
        return t.html("It takes two to play. Who else is in?")
    name = view.names[around.starter]
    return (
        t.html("{name} starts, by lot", name=name)
        if around.by_lot
        else t.html("{name} starts", name=name)
    )


def _front_rows(view: View, around: Surroundings) -> list[Row]:
    table, t, more_players = view.table, view.t, []
    if len(table.seats) < MAX_PLAYERS:
        more_players = [
            view.button(t.text("🤖 Computer"), actions.AddComputer()),
            *(_guests(view, around.known_guests) if view.can.take_new_messages else []),
            *([] if table.has_quorum else _invite(view, around)),
        ]
    is_lonely = view.kind is Kind.PRIVATE and not table.has_quorum
    return [
        *in_rows(more_players, 2),
        *([[pages.play_with_a_friend(t)]] if is_lonely else []),
        [settings.equal_turns(table.options, view.game_id, t)],
        [
            *([] if _is_alone(view) else [button(t.text("❓ Rules"), AskRules())]),
            view.button(t.text("⚙️ More…"), actions.Show(Page.SETTINGS)),
        ],
    ]


def _about_players(view: View, around: Surroundings, back: Button) -> list[Row]:
    """The settings page's rows about players.

    The lower row holds only buttons that turn the page, so a double tap that lands there changes
    nothing in the game.
    """
    t, upper = view.t, _invite(view, around)
    if view.kind is not Kind.PRIVATE:
        upper.append(view.button(t.text("🚪 Leave"), actions.Leave()))
    line_up = view.button(t.text("👥 Line-up"), actions.Show(Page.SEATS))
    return [*in_rows(upper, 2), [line_up, back] if len(view.table.seats) > 1 else [back]]


def _invite(view: View, around: Surroundings) -> list[Button]:
    table = view.table
    if not around.anyone_to_invite or table.gathered or len(table.seats) == MAX_PLAYERS:
        return []
    return [view.button(view.t.text("📣 Call players"), actions.Gather())]


def _guests(view: View, known: Sequence[Player]) -> list[Button]:
    labels = shortened_all([f"+ {for_label(view.label(guest))}" for guest in known], 2)
    return [
        view.button(view.t.text("🧒 Guest"), actions.AskName()),
        *(
            button(label, SeatGuest(view.game_id, g.id))
            for g, label in zip(known, labels, strict=True)
        ),
    ]
