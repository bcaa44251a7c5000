"""A chat, and the settings that each of its lobbies starts from."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from rules.table.state import Options

_COLUMNS = "id, telegram_id, former_id, language, max_salt, tokens, hints, starters, silenced"


@dataclass(frozen=True, slots=True)
class Chat:
    id: int
    telegram_id: int
    former_id: int | None
    language: str | None
    options: Options
    starters: tuple[int, ...]
    silenced: bool


def find(db: Connection, telegram_id: int) -> Chat | None:
    """The chat with this id, or the supergroup that it has become."""
    for column in ("telegram_id", "former_id"):
        query = f"SELECT {_COLUMNS} FROM chats WHERE {column} = ?"  # noqa: S608
        if row := db.execute(query, (telegram_id,)).fetchone():
            return _chat(row)
    return None


def add(db: Connection, telegram_id: int, language: str | None) -> Chat:
    usual = Options()
    row = db.execute(
        "INSERT INTO chats (telegram_id, language, max_salt, tokens, hints) VALUES (?, ?, ?, ?, ?)",
        (telegram_id, language, usual.max_salt, usual.tokens, usual.hints),
    )
    return Chat(row.lastrowid or 0, telegram_id, None, language, usual, (), silenced=False)


def save(db: Connection, chat: Chat) -> None:
    options = chat.options
    db.execute(
        "UPDATE chats SET language = ?, max_salt = ?, tokens = ?, hints = ?, starters = ?,"
        " silenced = ? WHERE id = ?",
        (
            *(chat.language, options.max_salt, options.tokens, options.hints),
            *(json.dumps(chat.starters), chat.silenced, chat.id),
        ),
    )


def silence(db: Connection, telegram_id: int) -> None:
    db.execute("UPDATE chats SET silenced = 1 WHERE telegram_id = ?", (telegram_id,))


def _chat(row: tuple[Any, ...]) -> Chat:
    key, telegram_id, former_id, language, max_salt, tokens, hints, starters, silenced = row
    options = Options(max_salt, tokens, bool(hints))
    return Chat(
        key, telegram_id, former_id, language, options, tuple(json.loads(starters)), bool(silenced)
    )
