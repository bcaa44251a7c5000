"""What a handler gives back. Handlers run inside the transaction, so they only describe it."""

from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.handlers.room import Room
from bot.screens import toasts
from bot.screens.screen import Screen
from bot.solver import Solver
from rules.table.refusal import Refusal
from storage.chats import ChatId, Kind

_OPEN_TO_ADMINS = {Refusal.HOST_OR_ADMIN, Refusal.PLAYER_OR_ADMIN, Refusal.NO_TURN_YET}


@dataclass(frozen=True, slots=True)
class Response:
    # A tap's toast. To a command it is said in a message, unless there are screens to send.
    words: str = ""
    alert: bool = False
    send: Sequence[Screen] = ()
    # What the tapped message becomes.
    edit: Screen | None = None
    # A refusal that stands only if Telegram says that the caller is no admin.
    unless_admin: bool = False
    # The real response, which needs the solver and is worked out after the commit.
    later: Callable[[Solver], Awaitable["Response"]] | None = None
    # The rest of a `later` response, which needs a transaction again.
    then: Callable[[Room], "Response"] | None = None
    # The names that were erased, by chat. They must leave waiting replies and the database's log.
    erased: Mapping[ChatId, Collection[str]] | None = None


def show(*screens: Screen) -> Response:
    return Response(send=screens)


def settle(room: Room, words: str) -> Response:
    """Answer a tap on a question, which then goes."""
    room.discard_tapped()
    return Response(words)


def too_late(room: Room) -> Response:
    """For a question about a game that is no longer there."""
    room.discard_tapped()
    return refuse(room, Refusal.OLD_BUTTON)


def who_are_you(room: Room) -> Response:
    return Response(room.t.text("I can't tell who you are. Write as yourself, or tap a button."))


def refuse(room: Room, refusal: Refusal) -> Response:
    view = room.view if room.game else None
    if room.chat.kind is Kind.INLINE:
        return Response(toasts.refused_inline(refusal, view, room.caller.bot_username, room.t))
    if room.lost_a_game:
        return Response(room.t.text("Sorry, this game's save is damaged. Start anew: /newgame"))
    words = toasts.refused(refusal, view, room.t)
    may_ask = room.caller.user_id is not None and not room.caller.admin
    return Response(words, unless_admin=may_ask and refusal in _OPEN_TO_ADMINS)
