"""The messages that the bot keeps up to date: what each shows, and which are behind.

A row has the version that is wanted and the version that is shown. Whatever changes what a message
should say raises the first, and delivery raises the second once Telegram has taken the change.
"""

from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from sqlite3 import Connection

from storage.chats import Chat, ChatId

# SQLite uses the partial index only if this condition matches the index's own.
_BEHIND = "(shown < wanted OR resend > 0)"
_DISCARD = "UPDATE messages SET role = 'old', game_id = NULL, wanted = wanted + 1"


class Role(StrEnum):
    """What a message shows. `bot/delivery/roles.py` has the function that draws each."""

    TABLE = "table"  # a game's one message: its lobby, each board, and its ending
    INVITATION = "invitation"  # it mentions the chat's regulars, and asks them to a lobby
    QUESTION = "question"  # it waits for an answer; `questions.py` has what it asks
    ORDER = "order"  # in private, the order of the day: its board, and then its result
    SCOREBOARD = "scoreboard"  # in a group, how everybody did with the order of the day
    OLD_SCOREBOARD = "old scoreboard"  # a copy that was replaced, and still shows names
    OLD = "old"  # it has done its work, and is to be deleted


class Resend(IntEnum):
    """Whether a message is to be sent anew, at the end of the chat. The highest value wins."""

    NEVER = -1  # not even if it has been deleted, since nobody in the chat has asked for anything
    NO = 0  # unless it has been deleted
    IF_ALLOWED = 1  # if Telegram rejects the send, an edit will do instead
    IF_STILL_THERE = 2  # it is edited first, and sent only if the edit shows that it is there
    SURELY = 3  # if Telegram rejects the send, it is edited meanwhile and sent later


@dataclass(frozen=True, slots=True)
class Thread:
    """A forum's topic, or the comments under a channel's post. The chat itself has no id."""

    id: int | None = None
    comments: bool = False
    # A message appears among the comments only if it replies to one of them, and Telegram must have
    # shown that one to the bot lately.
    reply_to: int | None = field(default=None, compare=False)

    @classmethod
    def from_columns(cls, thread_id: int | None, comments: int, reply_to: int | None) -> "Thread":
        return cls(thread_id, bool(comments), reply_to)


MAIN = Thread()


@dataclass(frozen=True, slots=True)
class SavedMessage:
    key: int
    role: Role
    thread: Thread
    game_id: int  # 0 if it belongs to no game
    message_id: int | None  # Telegram's, or None until it is sent
    wanted: int
    shown: int
    resend: int
    rings: int  # whether sending it makes a sound
    interlude: int  # whether a bust or five pizzas is to be shown first
    first_invited: int  # the id of the first player whom an invitation mentions


def add(
    db: Connection,
    chat: Chat,
    role: Role,
    thread: Thread = MAIN,
    *,
    game_id: int | None = None,
    message_id: int | None = None,
    rings: bool = False,
    first_invited: int | None = None,
) -> int:
    """Save a message and return its key. With a `message_id`, it is already in the chat."""
    _forget(db, chat, message_id)
    row = db.execute(
        "INSERT INTO messages (chat_key, role, game_id, message_id, rings, first_invited,"
        " thread_id, in_comments, reply_to) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (chat.key, role, game_id, message_id, rings, first_invited, *_columns(thread)),
    )
    return row.lastrowid or 0


def key_of(db: Connection, chat: Chat, message_id: int) -> int | None:
    """The key of the saved message that has this Telegram id, if there is one."""
    query = "SELECT max(id) FROM messages WHERE chat_key = ? AND message_id = ?"
    key: int | None = db.execute(query, (chat.key, message_id)).fetchone()[0]
    return key


def in_play(db: Connection, chat: Chat) -> list[int]:
    """Telegram's ids of the chat's messages, leaving out the endings that have been shown."""
    rows = db.execute(
        "SELECT message_id FROM messages LEFT JOIN games ON games.id = game_id"
        " WHERE messages.chat_key = ? AND message_id "
        " AND (status = 'live' OR shown < wanted OR role = 'order')",
        (chat.key,),
    )
    return [message_id for (message_id,) in rows]


def redraw(
    db: Connection,
    key: int,
    resend: Resend = Resend.NO,
    *,
    rings: bool = False,
    interlude: bool = False,
) -> None:
    """Note that a message no longer shows its state. Any later change cancels an interlude."""
    db.execute(
        "UPDATE messages SET wanted = wanted + 1,"
        " interlude_at = CASE WHEN :interlude THEN wanted + 1 ELSE 0 END,"
        " resend = max(resend, :resend), rings = rings OR (:rings AND :resend),"
        " resend_from = CASE WHEN :resend THEN wanted + 1 ELSE resend_from END WHERE id = :key",
        {"key": key, "resend": resend, "rings": rings, "interlude": interlude},
    )


def redraw_unless_behind(db: Connection, key: int) -> None:
    """Redraw a message that may differ from its saved state, unless a redraw is already due."""
    db.execute("UPDATE messages SET wanted = wanted + 1 WHERE id = ? AND shown = wanted", (key,))


def was_topic(db: Connection, chat: Chat, thread_id: int) -> bool:
    """Whether a saved message of the chat was sent to a forum's topic with this id."""
    query = "SELECT 1 FROM messages WHERE chat_key = ? AND thread_id = ? AND NOT in_comments"
    return db.execute(query, (chat.key, thread_id)).fetchone() is not None


def redraw_if_there(db: Connection, key: int) -> None:
    """Have a message edited for a reason from outside its chat. A deleted one stays deleted."""
    db.execute(
        f"UPDATE messages SET wanted = wanted + 1, resend = iif({_BEHIND}, resend, ?) WHERE id = ?",  # noqa: S608
        (Resend.NEVER, key),
    )


def give_up_resend(db: Connection, message: SavedMessage) -> None:
    query = "UPDATE messages SET resend = 0 WHERE id = ? AND resend = ?"
    db.execute(query, (message.key, message.resend))


def move(db: Connection, key: int, thread: Thread) -> None:
    """Set where the message goes when it is next sent."""
    query = "UPDATE messages SET thread_id = ?, in_comments = ?, reply_to = ? WHERE id = ?"
    db.execute(query, (*_columns(thread), key))


def close(db: Connection, game_id: int) -> None:
    """Discard a closed game's invitations and questions, and cancel any resend of its board."""
    db.execute("UPDATE messages SET resend = 0, rings = 0 WHERE game_id = ?", (game_id,))
    db.execute(f"{_DISCARD} WHERE game_id = ? AND role != 'table'", (game_id,))


def discard(db: Connection, key: int) -> None:
    """Have the message deleted from its chat."""
    db.execute(f"{_DISCARD} WHERE id = ?", (key,))


def behind(db: Connection, chat: Chat) -> list[SavedMessage]:
    """The messages that need a send, an edit or a deletion, oldest first."""
    return _select(db, chat, "messages_behind", f"{_BEHIND} ORDER BY id")


def daily(db: Connection, chat: Chat) -> SavedMessage | None:
    """A private chat's order of the day, or a group's scoreboard."""
    found = _select(db, chat, "one_daily_message", "role IN ('order', 'scoreboard')")
    return found[0] if found else None


def versions_behind(db: Connection, chat: Chat) -> set[tuple[int, int]]:
    """The key and the wanted version of each message that delivery has yet to bring to the chat."""
    query = f"SELECT id, wanted FROM messages INDEXED BY messages_behind WHERE chat_key = ? AND {_BEHIND}"  # noqa: S608, E501
    return set() if chat.silenced else set(db.execute(query, (chat.key,)))


def chats_behind(db: Connection) -> list[ChatId]:
    """The chats that have a message behind, and have not shut the bot out."""
    rows = db.execute(
        "SELECT telegram_id FROM chats WHERE NOT silenced"  # noqa: S608
        f" AND id IN (SELECT chat_key FROM messages INDEXED BY messages_behind WHERE {_BEHIND})"
    )
    return [telegram_id for (telegram_id,) in rows]


def note_sent(db: Connection, chat: Chat, message: SavedMessage, message_id: int) -> None:
    """Save the id of a message that has been sent, and have the copy that it replaces deleted.

    If the saved message was removed during the send, the new copy is deleted instead.
    """
    # Somebody may have tapped the new message before this runs. It was then taken for a stray copy
    # and marked for deletion, which is undone here.
    _forget(db, chat, message_id)
    row = db.execute("SELECT message_id FROM messages WHERE id = ?", (message.key,)).fetchone()
    db.execute("UPDATE messages SET message_id = ? WHERE id = ?", (message_id, message.key))
    if replaced := (row[0] if row else message_id):
        role = Role.OLD_SCOREBOARD if message.role is Role.SCOREBOARD else Role.OLD
        add(db, chat, role, message_id=replaced)
    _note_shown(db, message, message_id, fulfils=Resend.SURELY)


def note_edited(db: Connection, message: SavedMessage) -> None:
    _note_shown(db, message, message.message_id, fulfils=Resend.IF_ALLOWED)


def note_interlude(db: Connection, message: SavedMessage) -> None:
    query = "UPDATE messages SET interlude_at = 0 WHERE id = ? AND interlude_at = ?"
    db.execute(query, (message.key, message.wanted))


def note_gone(db: Connection, message: SavedMessage) -> None:
    """Somebody has deleted the message from the chat, so there is nothing left to edit."""
    query = "UPDATE messages SET message_id = NULL WHERE id = ? AND message_id = ?"
    db.execute(query, (message.key, message.message_id))


def remove(db: Connection, message: SavedMessage) -> None:
    """Forget a message, unless it has changed again since it was drawn.

    A game that was called off is kept only until its message says so.
    """
    db.execute("DELETE FROM messages WHERE id = ? AND wanted = ?", (message.key, message.wanted))
    if message.role is Role.TABLE:
        db.execute("DELETE FROM games WHERE id = ? AND status = 'called off'", (message.game_id,))


def _note_shown(
    db: Connection, message: SavedMessage, message_id: int | None, fulfils: Resend
) -> None:
    """Save the version that the chat now shows.

    `fulfils` is the highest `Resend` that this call satisfies: a send satisfies all, and an edit
    only `IF_ALLOWED`. A satisfied `resend` is cleared, unless it was set after the message was
    drawn.
    """
    stands = "resend > :fulfils OR resend_from > :version"
    db.execute(
        "UPDATE messages SET shown = :version,"  # noqa: S608
        f" resend = CASE WHEN {stands} THEN resend ELSE 0 END, rings = rings AND ({stands})"
        " WHERE id = :key AND message_id IS :message",
        {"key": message.key, "message": message_id, "version": message.wanted, "fulfils": fulfils},
    )


def _select(db: Connection, chat: Chat, index: str, condition: str) -> list[SavedMessage]:
    rows = db.execute(
        "SELECT id, role, thread_id, in_comments, reply_to, coalesce(game_id, 0), message_id,"  # noqa: S608
        " wanted, shown, resend, rings, interlude_at > shown, coalesce(first_invited, 0)"
        f" FROM messages INDEXED BY {index} WHERE chat_key = ? AND {condition}",
        (chat.key,),
    )
    return [
        SavedMessage(key, Role(role), Thread.from_columns(*rest[:3]), *rest[3:])
        for key, role, *rest in rows
    ]


def _forget(db: Connection, chat: Chat, message_id: int | None) -> None:
    db.execute("DELETE FROM messages WHERE chat_key = ? AND message_id = ?", (chat.key, message_id))


def _columns(thread: Thread) -> tuple[int | None, bool, int | None]:
    return thread.id, thread.comments, thread.reply_to
