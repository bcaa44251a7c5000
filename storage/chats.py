"""A chat, and the settings that each of its lobbies starts from."""

from dataclasses import dataclass, field
from enum import Enum, auto
from sqlite3 import Connection
from typing import Any

import msgspec

from rules.table.state import Options

# Telegram's id of a chat. A card is a small chat too, and its id is a hash: see cards.py.
ChatId = int | str

_COLUMNS = "id, telegram_id, former_id, language, options, starters, silenced"
_OPTIONS, _STARTERS = msgspec.json.Decoder(Options), msgspec.json.Decoder(tuple[int, ...])


@dataclass(frozen=True, slots=True)
class Abilities:
    """What a chat can do. Other code asks this, and never whether a chat is a card."""

    take_new_messages: bool
    notify: bool  # a mention or a new message there reaches somebody who has looked away
    hear_commands: bool


class Kind(Enum):
    GROUP = auto()
    PRIVATE = auto()
    INLINE = auto()  # a card: one message that can only be edited, in a chat unknown to us

    @property
    def can(self) -> Abilities:
        return _ABILITIES[self]

    @classmethod
    def of(cls, chat_id: ChatId) -> "Kind":
        if isinstance(chat_id, str):
            return cls.INLINE
        return cls.PRIVATE if chat_id > 0 else cls.GROUP


_EVERYTHING = Abilities(take_new_messages=True, notify=True, hear_commands=True)
_ABILITIES = {
    Kind.GROUP: _EVERYTHING,
    Kind.PRIVATE: _EVERYTHING,
    Kind.INLINE: Abilities(take_new_messages=False, notify=False, hear_commands=False),
}


@dataclass(frozen=True, slots=True)
class Chat:
    key: int  # 0 while it has no row
    telegram_id: ChatId
    former_id: int | None = None  # its Telegram id before it became a supergroup
    language: str | None = None
    options: Options = field(default_factory=Options)
    starters: tuple[int, ...] = ()
    silenced: bool = False  # it has removed or blocked the bot, or is a card that sleeps

    @property
    def kind(self) -> Kind:
        return Kind.of(self.telegram_id)

    @property
    def can(self) -> Abilities:
        return self.kind.can


def find(db: Connection, telegram_id: ChatId) -> Chat | None:
    """The chat with this id, or the supergroup that it has become."""
    return find_current(db, telegram_id) or _find_by(db, "former_id", telegram_id)


def find_current(db: Connection, telegram_id: ChatId) -> Chat | None:
    """The chat that has this id now. A group that has been upgraded is not found by its old id."""
    return _find_by(db, "telegram_id", telegram_id)


def add(db: Connection, telegram_id: ChatId, language: str | None) -> Chat:
    query = "INSERT INTO chats (telegram_id, language) VALUES (?, ?)"
    row = db.execute(query, (telegram_id, language))
    return Chat(row.lastrowid or 0, telegram_id, language=language)


def save(db: Connection, chat: Chat) -> None:
    values = (msgspec.json.encode(v).decode() for v in (chat.options, chat.starters))
    db.execute(
        "UPDATE chats SET language = ?, options = ?, starters = ?, silenced = ? WHERE id = ?",
        (chat.language, *values, chat.silenced, chat.key),
    )


def _find_by(db: Connection, column: str, telegram_id: ChatId) -> Chat | None:
    query = f"SELECT {_COLUMNS} FROM chats WHERE {column} = ?"  # noqa: S608
    row = db.execute(query, (telegram_id,)).fetchone()
    return _chat(row) if row else None


def _chat(row: tuple[Any, ...]) -> Chat:
    key, telegram_id, former_id, language, options, starters, silenced = row
    return Chat(
        *(key, telegram_id, former_id, language),
        options=_OPTIONS.decode(options),
        starters=_STARTERS.decode(starters),
        silenced=bool(silenced),
    )
