"""Screens as Bot API calls, and Telegram's refusals as something to act on.

Texts go out as plain fields. The library's methods would build an object for every button, and
again for the whole message that comes back, of which only the id is wanted.
"""

from enum import Enum, auto
from typing import Any

from telegram import Bot
from telegram.constants import ParseMode
from telegram.error import BadRequest, Forbidden

from bot.screens.screen import Button, Screen

Fields = dict[str, Any]


class Verdict(Enum):
    UNCHANGED = auto()  # it shows that already
    GONE = auto()  # the message cannot be reached
    NO_TOPIC = auto()
    SILENCED = auto()  # we may not write in the chat at all
    REJECTED = auto()  # asking again would not help


_VERDICTS = {
    "message is not modified": Verdict.UNCHANGED,
    "message to edit not found": Verdict.GONE,
    "message to delete not found": Verdict.GONE,
    "message can't be edited": Verdict.GONE,
    "message thread not found": Verdict.NO_TOPIC,
    "topic_closed": Verdict.NO_TOPIC,
    "topic_deleted": Verdict.NO_TOPIC,
    "chat not found": Verdict.SILENCED,
    "rights to send text": Verdict.SILENCED,
    "no rights to send a message": Verdict.SILENCED,
    "no write access": Verdict.SILENCED,
    "chat_write_forbidden": Verdict.SILENCED,
    "chat_restricted": Verdict.SILENCED,
}


def verdict(error: BadRequest | Forbidden) -> Verdict:
    if isinstance(error, Forbidden):
        return Verdict.SILENCED
    said = error.message.lower()
    return next((found for words, found in _VERDICTS.items() if words in said), Verdict.REJECTED)


async def send(bot: Bot, chat_id: int, thread_id: int | None, screen: Screen) -> int:
    """Returns the new message's id."""
    body = str(screen.body)
    if screen.photo:
        sent = await bot.send_photo(
            chat_id, screen.photo, body, message_thread_id=thread_id, api_kwargs=_style(screen)
        )
    elif screen.document:
        name, content = screen.document
        sent = await bot.send_document(
            chat_id,
            content,
            body,
            filename=name,
            message_thread_id=thread_id,
            api_kwargs=_style(screen),
        )
    else:
        where = {"chat_id": chat_id, "message_thread_id": thread_id}
        raw = await bot.do_api_request("sendMessage", where | _text(screen))
        return int(raw["message_id"])
    return sent.message_id


async def edit(bot: Bot, chat_id: int, message_id: int, screen: Screen) -> None:
    """A screen without buttons takes the old ones off."""
    where = {"chat_id": chat_id, "message_id": message_id}
    await bot.do_api_request("editMessageText", where | _text(screen))


async def take_buttons_off(bot: Bot, chat_id: int, message_id: int) -> None:
    where = {"chat_id": chat_id, "message_id": message_id}
    await bot.do_api_request("editMessageReplyMarkup", where)


def _text(screen: Screen) -> Fields:
    return _style(screen) | {
        "text": str(screen.body),
        "link_preview_options": {"is_disabled": True},
    }


def _style(screen: Screen) -> Fields:
    """What a text and a caption have in common."""
    return {"parse_mode": ParseMode.HTML, **_markup(screen)}


def _markup(screen: Screen) -> Fields:
    if screen.asks_for_reply:
        return {"reply_markup": {"force_reply": True, "selective": True}}
    rows = [[_button(button) for button in row] for row in screen.rows]
    return {"reply_markup": {"inline_keyboard": rows}} if rows else {}


def _button(button: Button) -> Fields:
    fields = {"url": button.url, "callback_data": button.data, "style": button.style}
    return {"text": button.label} | {name: value for name, value in fields.items() if value}
