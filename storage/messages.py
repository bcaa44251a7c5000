"""Which message shows what, and which of them are behind the saved state."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from sqlite3 import Connection

from storage.chats import Chat, ChatId

_BEHIND = "(shown < wanted OR resend > 0)"  # word for word as in its index


class Role(StrEnum):
    TABLE = "table"  # a game's one message: its lobby, each board, and its ending
    CALL = "call"  # to the chat's regulars
    OLD = "old"  # it has done its work, and is to be deleted


class Resend(IntEnum):
    """Whether a game's message is to be sent anew, at the end of the chat."""

    NO = 0
    IF_ALLOWED = 1  # an edit will do instead
    SURELY = 2  # an edit will do meanwhile


@dataclass(frozen=True, slots=True)
class LiveMessage:
    id: int
    game_id: int  # 0 for an old one
    role: Role
    message_id: int | None  # None until it is sent
    wanted: int
    shown: int
    resend: int
    rings: int  # whether sending it makes a sound
    interlude: int  # whether a bust or five pizzas is to be shown first
    first_called: int  # the id of the first player whom a call mentions


def add_table(db: Connection, chat: Chat, game_id: int, message_id: int | None) -> None:
    """With a `message_id`, the game takes over a message that is there already."""
    db.execute("DELETE FROM messages WHERE chat_key = ? AND message_id = ?", (chat.key, message_id))
    db.execute(
        "INSERT INTO messages (chat_key, game_id, role, message_id, rings)"
        " VALUES (?, ?, 'table', ?, ?)",
        (chat.key, game_id, message_id, message_id is None),
    )


def add_call(db: Connection, chat: Chat, game_id: int, first_called: int) -> None:
    db.execute(
        "INSERT INTO messages (chat_key, game_id, role, first_called, rings)"
        " VALUES (?, ?, 'call', ?, 1)",
        (chat.key, game_id, first_called),
    )


def add_old(db: Connection, chat: Chat, message_id: int) -> None:
    query = "INSERT INTO messages (chat_key, role, message_id) VALUES (?, 'old', ?)"
    db.execute(query, (chat.key, message_id))


def is_known(db: Connection, chat: Chat, message_id: int) -> bool:
    query = "SELECT 1 FROM messages WHERE chat_key = ? AND message_id = ?"
    return db.execute(query, (chat.key, message_id)).fetchone() is not None


def in_play(db: Connection, chat: Chat) -> list[int]:
    """The ids of the messages that are there, but for the endings that have been shown."""
    rows = db.execute(
        "SELECT message_id FROM messages LEFT JOIN games ON games.id = game_id"
        " WHERE messages.chat_key = ? AND message_id AND (status = 'live' OR shown < wanted)",
        (chat.key,),
    )
    return [message_id for (message_id,) in rows]


def redraw(
    db: Connection,
    game_id: int,
    resend: Resend = Resend.NO,
    *,
    rings: bool = False,
    interlude: bool = False,
) -> None:
    """The game's message no longer shows its state. An interlude lasts until the next change."""
    db.execute(
        "UPDATE messages SET wanted = wanted + 1,"
        " interlude_at = CASE WHEN :interlude THEN wanted + 1 ELSE 0 END,"
        " resend = max(resend, :resend), rings = rings OR (:rings AND :resend),"
        " resend_from = CASE WHEN :resend THEN wanted + 1 ELSE resend_from END"
        " WHERE game_id = :game AND role = 'table'",
        {"game": game_id, "resend": resend, "rings": rings, "interlude": interlude},
    )


def close(db: Connection, game_id: int) -> None:
    """The game is over: its calls go, and nobody needs its board brought down any more."""
    db.execute("UPDATE messages SET resend = 0, rings = 0 WHERE game_id = ?", (game_id,))
    db.execute(
        "UPDATE messages SET role = 'old', game_id = NULL, wanted = wanted + 1"
        " WHERE game_id = ? AND role = 'call'",
        (game_id,),
    )


def behind(db: Connection, chat: Chat) -> list[LiveMessage]:
    """The games' own messages come first, and otherwise the oldest."""
    rows = db.execute(
        "SELECT id, coalesce(game_id, 0), role, message_id, wanted, shown, resend, rings,"  # noqa: S608
        " interlude_at > shown, coalesce(first_called, 0) FROM messages INDEXED BY messages_behind"
        f" WHERE chat_key = ? AND {_BEHIND} ORDER BY role != 'table', id",
        (chat.key,),
    )
    return [LiveMessage(key, game_id, Role(role), *rest) for key, game_id, role, *rest in rows]


def chats_behind(db: Connection) -> list[ChatId]:
    """The chats that have a message behind, and have not shut the bot out."""
    rows = db.execute(
        "SELECT telegram_id FROM chats WHERE NOT silenced"  # noqa: S608
        f" AND id IN (SELECT chat_key FROM messages INDEXED BY messages_behind WHERE {_BEHIND})"
    )
    return [telegram_id for (telegram_id,) in rows]


def note_sent(db: Connection, chat: Chat, message: LiveMessage, message_id: int) -> None:
    """The message that it replaces is now old. So is the new one, if nothing wants it any more."""
    # A tap can beat this note, and have the new message taken for a stray copy.
    db.execute("DELETE FROM messages WHERE chat_key = ? AND message_id = ?", (chat.key, message_id))
    row = db.execute("SELECT message_id FROM messages WHERE id = ?", (message.id,)).fetchone()
    if replaced := (row[0] if row else message_id):
        add_old(db, chat, replaced)
    db.execute("UPDATE messages SET message_id = ? WHERE id = ?", (message_id, message.id))
    _note_shown(db, message, message_id, Resend.SURELY)


def note_edited(db: Connection, message: LiveMessage) -> None:
    _note_shown(db, message, message.message_id, Resend.IF_ALLOWED)


def note_interlude(db: Connection, message: LiveMessage) -> None:
    query = "UPDATE messages SET interlude_at = 0 WHERE id = ? AND interlude_at = ?"
    db.execute(query, (message.id, message.wanted))


def note_gone(db: Connection, message: LiveMessage) -> None:
    """Somebody has deleted it, so it is to be sent again."""
    query = "UPDATE messages SET message_id = NULL WHERE id = ? AND message_id = ?"
    db.execute(query, (message.id, message.message_id))


def remove(db: Connection, message: LiveMessage) -> None:
    """A game that was called off is kept only until its message says so."""
    db.execute("DELETE FROM messages WHERE id = ?", (message.id,))
    db.execute("DELETE FROM games WHERE id = ? AND status = 'called off'", (message.game_id,))


def _note_shown(db: Connection, message: LiveMessage, message_id: int | None, met: Resend) -> None:
    """A wish to resend is over if this call has `met` it, and it was made before the call."""
    values = {"id": message.id, "message": message_id, "version": message.wanted, "met": met}
    stands = "resend > :met OR resend_from > :version"
    db.execute(
        "UPDATE messages SET shown = :version,"  # noqa: S608
        f" resend = CASE WHEN {stands} THEN resend ELSE 0 END, rings = rings AND ({stands})"
        " WHERE id = :id AND message_id = :message",
        values,
    )
