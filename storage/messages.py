"""Which message shows what, and which of them are behind the saved state."""

from dataclasses import dataclass
from enum import StrEnum
from sqlite3 import Connection

from storage.chats import Chat


class Subject(StrEnum):
    LOBBY = "lobby"
    TURN = "turn"  # a board, and then its result
    ENDING = "ending"
    CALL = "call"  # to the chat's regulars; its `turn` is the id of the first whom it mentions
    MOVED = "moved"  # replaced by a copy further down, and to be deleted
    STRAY = "stray"  # a copy that nothing keeps current, and is to lose its buttons


@dataclass(frozen=True, slots=True)
class LiveMessage:
    id: int
    game_id: int
    subject: Subject
    turn: int
    final: bool
    message_id: int | None  # None until it is sent
    wanted: int
    shown: int
    rings: bool  # whether sending it makes a sound


def add(
    db: Connection,
    chat: Chat,
    game_id: int,
    subject: Subject,
    turn: int = 0,
    *,
    rings: bool = False,
) -> None:
    """Ask for a new message. Only a lobby or a board is ever drawn again."""
    db.execute(
        "INSERT INTO messages (chat_id, game_id, subject, turn, final, rings)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (chat.id, game_id, subject, turn, subject not in {Subject.LOBBY, Subject.TURN}, rings),
    )


def redraw(db: Connection, game_id: int) -> None:
    """The game's lobby or board no longer shows its state."""
    db.execute(
        "UPDATE messages SET wanted = wanted + 1 WHERE game_id = ? AND final = 0", (game_id,)
    )


def finalise(db: Connection, game_id: int) -> None:
    """The game has moved on from its lobby or board, which is drawn one last time."""
    db.execute(
        "UPDATE messages SET wanted = wanted + 1, final = 1 WHERE game_id = ? AND final = 0",
        (game_id,),
    )


def bring_down(db: Connection, game_id: int, *, rings: bool = False) -> None:
    """Have the lobby or board sent again, unless it is still on its way."""
    db.execute(
        "INSERT INTO messages (chat_id, game_id, subject, turn, final, message_id)"
        " SELECT chat_id, game_id, 'moved', turn, 1, message_id FROM messages"
        " WHERE game_id = ? AND final = 0 AND message_id IS NOT NULL",
        (game_id,),
    )
    db.execute(
        "UPDATE messages SET message_id = NULL, wanted = wanted + 1, rings = max(rings, ?)"
        " WHERE game_id = ? AND final = 0",
        (rings, game_id),
    )


def add_stray(db: Connection, chat: Chat, game_id: int, message_id: int) -> bool:
    """Have the buttons taken off this message, if no row looks after it. Says whether none did."""
    added = db.execute(
        "INSERT INTO messages (chat_id, game_id, subject, turn, final, message_id)"
        " SELECT :chat, :game, 'stray', 0, 1, :message WHERE NOT EXISTS"
        " (SELECT 1 FROM messages WHERE game_id = :game AND message_id = :message)",
        {"chat": chat.id, "game": game_id, "message": message_id},
    )
    return bool(added.rowcount)


def behind(db: Connection, chat: Chat) -> list[LiveMessage]:
    """Oldest first."""
    rows = db.execute(
        "SELECT id, game_id, subject, turn, final, message_id, wanted, shown, rings FROM messages"
        " WHERE chat_id = ? AND shown < wanted ORDER BY id",
        (chat.id,),
    )
    return [
        LiveMessage(
            key, game_id, Subject(subject), turn, bool(final), sent, wanted, shown, bool(rings)
        )
        for key, game_id, subject, turn, final, sent, wanted, shown, rings in rows
    ]


def chats_behind(db: Connection) -> list[int]:
    """The Telegram ids of the chats that are owed a message and would take it."""
    rows = db.execute(
        "SELECT telegram_id FROM chats WHERE NOT silenced"
        " AND id IN (SELECT chat_id FROM messages WHERE shown < wanted)"
    )
    return [telegram_id for (telegram_id,) in rows]


def note_sent(db: Connection, message: LiveMessage, message_id: int) -> None:
    """This may be saved twice, since a commit can take effect and still report failure."""
    noted = db.execute(
        "UPDATE messages SET message_id = ?, rings = 0 WHERE id = ? AND shown < ?",
        (message_id, message.id, message.wanted),
    )
    if noted.rowcount:  # a tap can beat this note, and have the new message taken for a stray
        db.execute(
            "DELETE FROM messages WHERE game_id = ? AND message_id = ? AND subject = 'stray'",
            (message.game_id, message_id),
        )
    note_shown(db, message)


def note_shown(db: Connection, message: LiveMessage) -> None:
    db.execute("UPDATE messages SET shown = ? WHERE id = ?", (message.wanted, message.id))
    if message.final:
        _clear_if_settled(db, message.game_id)


def note_gone(db: Connection, message: LiveMessage) -> None:
    """It cannot be edited. A lobby or a board is then sent again; an old one is let go."""
    if message.final:
        note_shown(db, message)
    else:
        db.execute("UPDATE messages SET message_id = NULL WHERE id = ?", (message.id,))


def make_stray(db: Connection, message: LiveMessage) -> None:
    db.execute("UPDATE messages SET subject = 'stray' WHERE id = ?", (message.id,))


def _clear_if_settled(db: Connection, game_id: int) -> None:
    owed = "SELECT 1 FROM messages WHERE game_id = ? AND (shown < wanted OR NOT final)"
    if not db.execute(owed, (game_id,)).fetchone():
        db.execute("DELETE FROM messages WHERE game_id = ?", (game_id,))
        db.execute("DELETE FROM games WHERE id = ? AND status = 'called off'", (game_id,))
