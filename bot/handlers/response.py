"""What a handler gives back. Handlers run inside the transaction, so they only describe it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from bot.handlers.room import Room
from bot.screens import toasts
from bot.screens.screen import Screen
from bot.solver import Solver
from rules.table.refusal import Refusal

_OPEN_TO_ADMINS = {Refusal.HOST_OR_ADMIN, Refusal.PLAYER_OR_ADMIN}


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
    # A transaction of its own, for a `later` response that has something to save.
    then: Callable[[Room], None] | None = None
    # Personal data was erased, and must leave the database's log as well.
    erased: bool = False


def show(*screens: Screen) -> Response:
    return Response(send=screens)


def refuse(room: Room, refusal: Refusal) -> Response:
    if room.lost_a_game:
        return Response(room.t.text("Sorry, this game's save is damaged. Start anew: /newgame"))
    words = toasts.refused(refusal, room.view if room.game else None, room.t)
    may_ask = room.caller.user_id is not None and not room.caller.admin
    return Response(words, unless_admin=may_ask and refusal in _OPEN_TO_ADMINS)
