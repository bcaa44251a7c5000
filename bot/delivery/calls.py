"""Screens as Bot API calls, and Telegram's refusals as something to act on."""

from enum import Enum, auto

from telegram import Bot, ForceReply, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, Forbidden

from bot.screens.screen import Screen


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
    markup = ForceReply(selective=True) if screen.asks_for_reply else _keyboard(screen)
    if screen.photo:
        sent = await bot.send_photo(
            chat_id, screen.photo, body, message_thread_id=thread_id, reply_markup=markup
        )
    elif screen.document:
        name, content = screen.document
        sent = await bot.send_document(
            chat_id, content, body, filename=name, message_thread_id=thread_id
        )
    else:
        sent = await bot.send_message(
            chat_id, body, message_thread_id=thread_id, reply_markup=markup
        )
    return sent.message_id


async def edit(bot: Bot, chat_id: int, message_id: int, screen: Screen) -> None:
    """A screen without buttons takes the old ones off."""
    await bot.edit_message_text(
        str(screen.body), chat_id, message_id, reply_markup=_keyboard(screen)
    )


def _keyboard(screen: Screen) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(b.label, b.url, b.data, style=b.style) for b in row]
        for row in screen.rows
    ]
    return InlineKeyboardMarkup(rows) if rows else None
