"""The message that was tapped. Telegram sends all of it with each tap, and four facts will do.

Were the library to parse it, that would be a large part of a tap's cost. So it is read here, and
the facts travel under a key that the library passes over.
"""

from dataclasses import dataclass
from typing import Any

from telegram import CallbackQuery

_KEY = "tapped"


@dataclass(frozen=True, slots=True)
class Tapped:
    chat_id: int
    message_id: int
    thread_id: int | None
    has_the_button: bool


def abridged(query: dict[str, Any]) -> dict[str, Any]:
    """A raw callback query, with a `Tapped` in place of its message."""
    message = query.get("message")
    return query | {"message": None, _KEY: _read(message, query.get("data")) if message else None}


def of(query: CallbackQuery) -> Tapped | None:
    tapped: Tapped | None = query.api_kwargs[_KEY]
    return tapped


def _read(message: dict[str, Any], data: str | None) -> Tapped:
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    return Tapped(
        message["chat"]["id"],
        message["message_id"],
        message.get("message_thread_id") if message.get("is_topic_message") else None,
        any(button.get("callback_data") == data for row in rows for button in row),
    )
