"""A saved message that has been drawn and is ready to go, and how its delivery is noted."""

from dataclasses import dataclass, field
from enum import IntEnum
from sqlite3 import Connection

from bot.delivery.api import Operation, Result, Verdict
from bot.screens.screen import Screen
from storage import cards, chats, games, messages, timers
from storage.chats import ChatId
from storage.messages import MAIN, SavedMessage


class Priority(IntEnum):
    """The order in which a chat's messages go, lowest first."""

    BOARD = 0
    ANNOUNCEMENT = 1
    REPLY = 2
    CLEAN_UP = 3
    # The message goes only while the chat's budget is full, so that a game never waits for it.
    SPARE = 4


@dataclass(frozen=True, slots=True)
class Pending:
    """All that the sender needs to know of a message, whatever its role."""

    message: SavedMessage
    operations: tuple[Operation, ...]  # the first that Telegram allows is used
    screen: Screen | None = None
    priority: Priority = Priority.BOARD
    # An interlude shows a turn's dramatic end for a moment, before the real screen.
    is_interlude: bool = False
    # The message has waited so long among the replies that it may go before the board.
    is_overdue: bool = False
    is_last: bool = False  # once it has been delivered, the message is forgotten
    gets_one_try: bool = (
        False  # its wish to be resent ends with the first attempt, whatever happens
    )
    timed_game: int | None = None  # the game whose timer runs only while this can be shown
    inline_id: str | None = field(default=None, repr=False)  # if the message is an inline card

    @property
    def target(self) -> int | str | None:
        """Telegram's id of the message, or None if it has not been sent."""
        return self.inline_id or self.message.message_id


def note(
    db: Connection,
    chat_id: ChatId,
    pending: Pending,
    operation: Operation,
    result: Result,
    now: float,
) -> tuple[bool, float | None]:
    """Save how a delivery went, and start the timer that was waiting for it, if one was.

    Returns whether the chat has more messages behind, and when that timer falls due.
    """
    chat, message, verdict = chats.find_current(db, chat_id), pending.message, result.verdict
    if chat is None:  # erased or upgraded meanwhile
        return False, None
    if result.sent:
        messages.note_sent(db, chat, message, result.sent.message_id)
    elif pending.is_interlude:  # an interlude gets one try, whatever the verdict
        messages.note_interlude(db, message)
    elif pending.is_last and verdict in {Verdict.DONE, Verdict.GONE}:
        messages.remove(db, message)
    elif verdict is Verdict.DONE:
        messages.note_edited(db, message)
    elif verdict is Verdict.GONE and chat.can.take_new_messages:
        messages.note_gone(db, message)
    elif verdict is Verdict.NO_TOPIC:
        messages.move(db, message.key, MAIN)
    elif operation is Operation.STRIP and verdict is Verdict.REJECTED:
        messages.remove(db, message)
    due_at = timers.start(db, pending.timed_game, now) if pending.timed_game else None
    if pending.inline_id:
        cards.note_edit(db, chat, was_rejected=verdict is not Verdict.DONE)
    return bool(messages.versions_behind(db, chat)), due_at


def silence(db: Connection, chat_id: ChatId) -> None:
    """Save that the chat has shut the bot out, unless it was erased or upgraded meanwhile."""
    if chat := chats.find_current(db, chat_id):
        games.silence(db, chat)
        cards.note_silenced(db, chat)
