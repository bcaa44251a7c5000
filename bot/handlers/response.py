"""What a handler gives back: all that is to happen besides its changes to the database."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from bot.handlers.room import Room
from bot.screens import toasts
from bot.screens.screen import Screen
from bot.solver import Solver
from rules.table.refusal import Refusal
from storage.chats import ChatId

_OPEN_TO_ADMINS = {Refusal.HOST_OR_ADMIN, Refusal.PLAYER_OR_ADMIN, Refusal.NO_TURN_YET}


@dataclass(frozen=True, slots=True)
class Erased:
    user_id: int
    names: Collection[str]  # their own, and their guests'
    chat_ids: Collection[ChatId]  # where they have played, so that others' replies may name them


@dataclass(frozen=True, slots=True)
class Response:
    # For a tap, the toast. For a command, the text of the reply, unless `send` has screens.
    words: str = ""
    alert: bool = False
    # A link to the bot that the tapper's app opens. An app opens it only if there are no words.
    url: str | None = None
    send: Sequence[Screen] = ()
    # A write to make once a screen in `send` has arrived. A crash may prevent it.
    on_arrival: Callable[[Connection], None] | None = None
    # What the tapped message becomes.
    edit: Screen | None = None
    # The tapped message, such as a question that has been answered, is deleted.
    dismiss: bool = False
    # Other messages of the bot's to delete, each with its chat.
    delete: Sequence[tuple[ChatId, int]] = ()
    # The tapped button is out of date, so its message is redrawn if it is a live one.
    old_button: bool = False
    # Only the picker's ticks have changed, and showing them can wait for a spare moment.
    only_ticks: bool = False
    # Chats whose saved messages have changed too. The caller's own needs no mention.
    other_chats: Sequence[ChatId] = ()
    # The response is a refusal that does not apply to admins. The dispatcher asks Telegram whether
    # the caller is one, and if so runs the request again.
    unless_admin: bool = False
    # The real response, which needs the solver and is worked out after the commit.
    later: Callable[[Solver], Awaitable["Response"]] | None = None
    # The rest of a `later` response, which needs a transaction again.
    then: Callable[[Room], "Response"] | None = None
    # Replies that still wait to be sent must not show this person.
    erased: Erased | None = None


def show(*screens: Screen) -> Response:
    return Response(send=screens)


def who_are_you(room: Room) -> Response:
    return Response(room.t.text("I can't tell who you are. Write as yourself, or tap a button."))


def refuse(room: Room, refusal: Refusal) -> Response:
    view, caller, t = room.view if room.game else None, room.caller, room.t
    is_old = refusal is Refusal.OLD_BUTTON
    if not room.chat.can.hear_commands:
        words = toasts.refused_without_commands(refusal, view, caller.bot_username, t)
        # An out-of-date lobby button cannot be told from a current one, and a card has no /board to
        # redraw it. So any refusal in a card's lobby redraws the card.
        return Response(words, old_button=is_old or not (view and view.table.game))
    if room.damaged_game:
        return Response(t.text("Sorry, this game's save is damaged. Start anew: /newgame"))
    return Response(
        toasts.refused(refusal, view, t),
        old_button=is_old,
        unless_admin=caller.user_id is not None and refusal in _OPEN_TO_ADMINS,
    )
