"""The bot's open questions. Each is a saved message, so that it can go when it no longer applies.

A question belongs to the table that is open when it is asked, and is deleted at the latest when
that table closes.
"""

from collections.abc import Iterable
from dataclasses import astuple, dataclass
from enum import StrEnum
from sqlite3 import Connection

from storage import messages
from storage.chats import Chat
from storage.messages import Role, Thread


class Subject(StrEnum):
    NEW_GAME = "new game"  # a game is on: join it, go on with it, or replace it
    END = "end"
    REMOVE = "remove"
    NAME = "name"  # of a guest who is to be seated
    RENAME = "rename"

    @property
    def lists_players(self) -> bool:
        return self in {Subject.NEW_GAME, Subject.REMOVE}


class Objection(StrEnum):
    """Why a guest's name was not accepted."""

    UNFIT = "unfit"  # too long, or with nothing to see
    TAKEN = "taken"
    TOO_MANY = "too many"


@dataclass(frozen=True, slots=True)
class Question:
    subject: Subject
    asker: int  # the Telegram id of whoever raised it, or 0 if that is not known
    asked_at: float
    guest_id: int | None = None
    objection: Objection | None = None


# Questions by the keys of their messages, oldest first.
Questions = dict[int, Question]


def add(
    db: Connection, chat: Chat, thread: Thread, game_id: int | None, question: Question
) -> None:
    """The question replaces the one that its asker last raised on the same subject."""
    earlier = asked_by(db, chat, question.asker)
    withdraw(db, (key for key, each in earlier.items() if each.subject is question.subject))
    key = messages.add(db, chat, Role.QUESTION, thread, game_id=game_id)
    db.execute("INSERT INTO questions VALUES (?, ?, ?, ?, ?, ?)", (key, *astuple(question)))


def find(db: Connection, message_key: int | None) -> Question | None:
    return next(iter(_select(db, "message_key = ?", message_key).values()), None)


def asked_by(db: Connection, chat: Chat, asker: int) -> Questions:
    # The plus keeps SQLite from using the index on `chat_key`. That index would have it read all of
    # the chat's messages, and there is one for each game ever played.
    return _select(db, "asker = ? AND +chat_key = ?", asker, chat.key)


def of_game(db: Connection, game_id: int) -> Questions:
    return _select(db, "game_id = ?", game_id)


def withdraw(db: Connection, message_keys: Iterable[int]) -> None:
    """Have these questions deleted from their chat."""
    for key in list(message_keys):
        db.execute("DELETE FROM questions WHERE message_key = ?", (key,))
        messages.discard(db, key)


def withdraw_about(db: Connection, guest_id: int) -> None:
    withdraw(db, _select(db, "guest_id = ?", guest_id))


def forget_asker(db: Connection, user_id: int) -> None:
    """Take an erased person's id off their questions, which stay for the others to answer."""
    db.execute("UPDATE questions SET asker = 0 WHERE asker = ?", (user_id,))


def _select(db: Connection, condition: str, *values: int | None) -> Questions:
    rows = db.execute(
        "SELECT message_key, subject, asker, asked_at, guest_id, objection FROM questions"  # noqa: S608
        f" JOIN messages ON id = message_key WHERE role = 'question' AND {condition} ORDER BY id",
        values,
    )
    return {
        key: Question(Subject(subject), asker, at, guest_id, objection and Objection(objection))
        for key, subject, asker, at, guest_id, objection in rows
    }
