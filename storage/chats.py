"""A chat, and the settings that each of its lobbies starts from."""

from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

import msgspec

from rules.table.state import Options

_COLUMNS = "id, telegram_id, former_id, language, options, starters, silenced"
_OPTIONS, _STARTERS = msgspec.json.Decoder(Options), msgspec.json.Decoder(tuple[int, ...])


@dataclass(frozen=True, slots=True)
class Chat:
    id: int
    telegram_id: int
    former_id: int | None = None  # its Telegram id before it became a supergroup
    language: str | None = None
    options: Options = field(default_factory=Options)
    starters: tuple[int, ...] = ()
    silenced: bool = False  # Telegram refuses our messages there


def find(db: Connection, telegram_id: int) -> Chat | None:
    """The chat with this id, or the supergroup that it has become."""
    for column in ("telegram_id", "former_id"):
        query = f"SELECT {_COLUMNS} FROM chats WHERE {column} = ?"  # noqa: S608
        if row := db.execute(query, (telegram_id,)).fetchone():
            return _chat(row)
    return None


def add(db: Connection, telegram_id: int, language: str | None) -> Chat:
    query = "INSERT INTO chats (telegram_id, language) VALUES (?, ?)"
    row = db.execute(query, (telegram_id, language))
    return Chat(row.lastrowid or 0, telegram_id, language=language)


def save(db: Connection, chat: Chat) -> None:
    options, starters = (msgspec.json.encode(v).decode() for v in (chat.options, chat.starters))
    db.execute(
        "UPDATE chats SET language = ?, options = ?, starters = ?, silenced = ? WHERE id = ?",
        (chat.language, options, starters, chat.silenced, chat.id),
    )


def silence(db: Connection, telegram_id: int) -> None:
    db.execute("UPDATE chats SET silenced = 1 WHERE telegram_id = ?", (telegram_id,))


def _chat(row: tuple[Any, ...]) -> Chat:
    key, telegram_id, former_id, language, options, starters, silenced = row
    return Chat(
        *(key, telegram_id, former_id, language),
        options=_OPTIONS.decode(options),
        starters=_STARTERS.decode(starters),
        silenced=bool(silenced),
    )
