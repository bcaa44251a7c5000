"""Every command, button and chat event, with its handler. A new one is a line here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.handlers import (
    advice,
    daily,
    game,
    guests,
    help,
    history,
    lobby,
    membership,
    settings,
    table,
)
from bot.handlers.response import Response, refuse
from bot.handlers.room import Room
from bot.screens import buttons
from rules.table.refusal import Refusal
from storage.chats import Abilities


@dataclass(frozen=True, slots=True)
class Route:
    """A handler, with flags that say how its requests are treated.

    `handle` is given the room, and what was typed after a command or a button's data.
    """

    handle: Callable[[Room, Any], Response]
    # Running the handler twice does no harm, mostly because it only shows something, so it needs no
    # receipt.
    is_repeatable: bool = False
    # The route works outside ALLOWED_CHATS too. Whoever is stored may ask to be erased, for
    # example.
    open_to_all: bool = False
    # The request is a chat event or a timer's end, for which nobody awaits an answer. So nobody is
    # told if it is refused or fails.
    is_event: bool = False
    # The route is part of /forgetme. Using it does not admit the caller under ALLOWED_CHATS, and a
    # blocked person may use it in private.
    erases: bool = False


COMMANDS: Mapping[str, Route] = {
    "newgame": Route(lobby.new_game),
    "daily": Route(daily.daily),
    "board": Route(game.board),
    "join": Route(game.join),
    "leave": Route(game.leave),
    "endgame": Route(game.ask_to_end),
    "remove": Route(game.ask_whom_to_remove),
    "settings": Route(settings.open_menu),
    "language": Route(settings.ask_language),
    "guests": Route(guests.list_own, is_repeatable=True),
    "start": Route(help.start, is_repeatable=True),
    "rules": Route(help.rules, is_repeatable=True),
    "tutorial": Route(help.tutorial, is_repeatable=True),
    "help": Route(help.commands, is_repeatable=True),
    "top": Route(history.top, is_repeatable=True),
    "stats": Route(history.stats, is_repeatable=True),
    "record": Route(history.record, is_repeatable=True),
    "privacy": Route(history.privacy, is_repeatable=True, open_to_all=True),
    "forgetme": Route(history.ask_to_forget, is_repeatable=True, open_to_all=True, erases=True),
    "id": Route(help.show_ids, is_repeatable=True, open_to_all=True),
}

TAPS: Mapping[type, Route] = {
    buttons.Act: Route(table.tap),
    buttons.NewGame: Route(lobby.new_game),
    buttons.PlayAlone: Route(lobby.play_alone),
    buttons.OpenCard: Route(lobby.open_card),
    buttons.Rematch: Route(lobby.rematch),
    buttons.NextLevel: Route(lobby.next_level),
    buttons.SitDown: Route(game.sit_down),
    buttons.SeatGuest: Route(guests.seat_known),
    buttons.RenameGuest: Route(guests.ask_new_name),
    buttons.ForgetGuest: Route(guests.forget),
    buttons.EndGame: Route(lobby.end_game),
    buttons.GoOn: Route(game.go_on),
    buttons.RemovePlayer: Route(game.remove),
    buttons.RemoveNobody: Route(game.remove_nobody),
    buttons.Close: Route(game.close),
    buttons.Adjust: Route(settings.adjust),
    buttons.Speak: Route(settings.speak),
    buttons.AskLanguage: Route(settings.offer_languages),
    buttons.MoreLanguages: Route(settings.more_languages),
    buttons.AskRules: Route(help.rules, is_repeatable=True),
    buttons.PickLanguage: Route(settings.pick_language),
    buttons.Quiet: Route(settings.quiet),
    buttons.AskReview: Route(advice.review),
    buttons.AskLuck: Route(advice.luck, is_repeatable=True),
    buttons.OpenLesson: Route(help.open_lesson, is_repeatable=True),
    buttons.Practise: Route(help.practise, is_repeatable=True),
    buttons.AskDaily: Route(daily.daily),
    buttons.JoinScoreboard: Route(daily.join_scoreboard),
    buttons.LeaveScoreboards: Route(daily.leave_scoreboards),
    buttons.OrderMove: Route(daily.move),
    buttons.Forget: Route(history.forget, open_to_all=True, erases=True),
}
UNKNOWN_BUTTON = Route(lambda room, _: refuse(room, Refusal.OLD_BUTTON), is_repeatable=True)

UNKNOWN_COMMAND = Route(help.unknown_command, is_repeatable=True)
TEXT = Route(guests.hear)
ADDED = Route(membership.added)
NEW_RIGHTS = Route(membership.new_rights, is_event=True)
REMOVED = Route(membership.removed, is_event=True)
MEMBER_LEFT = Route(membership.member_left, open_to_all=True, is_event=True)
UPGRADED = Route(membership.upgraded, is_event=True)


def of_tap(data: object, can: Abilities) -> Route:
    """The route for a button's data.

    A client can send any data with any message, so data that the bot never puts in this kind of
    chat counts as an unknown button.
    """
    if can.take_new_messages:
        is_ours = not isinstance(data, buttons.OpenCard)
    else:
        is_ours = buttons.may_be_on_a_card(data)
    return TAPS.get(type(data), UNKNOWN_BUTTON) if is_ours else UNKNOWN_BUTTON
