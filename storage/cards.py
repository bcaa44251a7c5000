"""Inline cards: the messages that people post by typing the bot's name. Each is a chat of its own.

Telegram's id of a card can hold the id of whoever posted it. So the card's chat goes by a hash of
that id, in the log too, and the id itself is kept only here, for editing the card. A week after
its last tap a card sleeps: its id is erased, nothing is sent to it, and its game stands still.
Every tap brings the id, so the next one wakes the card.
"""

import hmac
import math
from sqlite3 import Connection

from storage import chats, erasure, games, messages, players
from storage.chats import Chat

AWAKE_SECONDS = 7 * 24 * 3600
# After this many rejected edits in a row, a card counts as one that cannot be edited. Fewer would
# prove little: Telegram may not find a very new message, and the third try is the first without
# formatting.
_MOST_REJECTED_EDITS = 3


def chat_id_of(inline_id: str) -> str:
    return "card-" + hmac.digest(b"card", inline_id.encode(), "sha256")[:16].hex()


def note_tap(db: Connection, chat: Chat, inline_id: str, now: float) -> None:
    db.execute(
        "INSERT INTO awake_cards (chat_key, inline_id, sleeps_at) VALUES (?, ?, ?)"
        " ON CONFLICT (chat_key)"
        " DO UPDATE SET sleeps_at = excluded.sleeps_at, sleeps_when_drawn = 0",
        (chat.key, inline_id, now + AWAKE_SECONDS),
    )


def inline_id_of(db: Connection, chat: Chat, now: float) -> str | None:
    """Telegram's id of the card, or None if the chat is no card, sleeps or is due to sleep."""
    query = "SELECT max(inline_id) FROM awake_cards WHERE chat_key = ? AND sleeps_at > ?"
    found: str | None = db.execute(query, (chat.key, now)).fetchone()[0]
    return found


def rejects_edits(db: Connection, chat: Chat) -> bool:
    query = "SELECT 1 FROM awake_cards WHERE chat_key = ? AND refused_edits >= ?"
    return db.execute(query, (chat.key, _MOST_REJECTED_EDITS)).fetchone() is not None


def note_edit(db: Connection, chat: Chat, *, was_rejected: bool) -> None:
    """Save Telegram's answer to an edit.

    A deserted card is redrawn once before it sleeps, and that edit gets only one try.
    """
    query = "UPDATE awake_cards SET refused_edits = iif(?, refused_edits + 1, 0) WHERE chat_key = ?"
    db.execute(query, (was_rejected, chat.key))
    if was_rejected or not messages.versions_behind(db, chat):
        _sleep_if_marked_deserted(db, chat)


def note_silenced(db: Connection, chat: Chat) -> None:
    """Telegram has said that the card is gone, or may not be edited."""
    query = "UPDATE awake_cards SET refused_edits = ? WHERE chat_key = ?"
    db.execute(query, (_MOST_REJECTED_EDITS, chat.key))
    _sleep_if_marked_deserted(db, chat)


def note_erasure(db: Connection, chat: Chat) -> None:
    """Redraw an awake card without the erased names, its ending too.

    If everybody who sat at the card is erased, it then sleeps.
    """
    is_deserted = not players.regulars(db, chat)
    query = "UPDATE awake_cards SET sleeps_when_drawn = ? WHERE chat_key = ?"
    if not db.execute(query, (is_deserted, chat.key)).rowcount:
        return
    db.execute("UPDATE messages SET wanted = wanted + 1 WHERE chat_key = ?", (chat.key,))
    if not messages.versions_behind(db, chat):  # the card is silenced, or has nothing to show
        _sleep_if_marked_deserted(db, chat)


def next_to_sleep_at(db: Connection) -> float:
    at: float | None = db.execute("SELECT min(sleeps_at) FROM awake_cards").fetchone()[0]
    return math.inf if at is None else at


def sleep_those_due(db: Connection, now: float) -> None:
    due = db.execute(
        "SELECT telegram_id FROM awake_cards JOIN chats ON id = chat_key WHERE sleeps_at <= ?",
        (now,),
    ).fetchall()
    for chat in filter(None, (chats.find(db, chat_id) for (chat_id,) in due)):
        _sleep(db, chat)


def _sleep_if_marked_deserted(db: Connection, chat: Chat) -> None:
    query = "SELECT 1 FROM awake_cards WHERE chat_key = ? AND sleeps_when_drawn"
    if db.execute(query, (chat.key,)).fetchone():
        _sleep(db, chat)


def _sleep(db: Connection, chat: Chat) -> None:
    games.silence(db, chat)
    db.execute("DELETE FROM awake_cards WHERE chat_key = ?", (chat.key,))
    erasure.owe_clean_up(db)
