"""The calls that send, edit and delete, and what Telegram's answer to one means for us."""

import logging
from dataclasses import dataclass
from enum import Enum, auto

from telegram import Bot, ForceReply, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest, Forbidden

from bot.screens.screen import Screen

log = logging.getLogger(__name__)


class Verdict(Enum):
    DONE = auto()
    GONE = auto()  # the message cannot be reached
    NO_TOPIC = auto()
    SILENCED = auto()  # we may not write in the chat at all
    REJECTED = auto()  # for a reason that we do not know


VERDICTS = {
    "message is not modified": Verdict.DONE,
    "message to edit not found": Verdict.GONE,
    "message to delete not found": Verdict.GONE,
    "message can't be edited": Verdict.GONE,
    "message thread not found": Verdict.NO_TOPIC,
    "not a forum topic thread": Verdict.NO_TOPIC,
    "topic_closed": Verdict.NO_TOPIC,
    "topic_deleted": Verdict.NO_TOPIC,
    "chat not found": Verdict.SILENCED,
    "rights to send text": Verdict.SILENCED,
    "no rights to send a message": Verdict.SILENCED,
    "no write access": Verdict.SILENCED,
    "chat_write_forbidden": Verdict.SILENCED,
    "chat_restricted": Verdict.SILENCED,
}


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    sent_id: int | None = None


async def show(
    bot: Bot, chat_id: int, screen: Screen, *, thread_id: int | None, edits: int | None
) -> Outcome:
    """Send a screen, or edit a message into it. A screen without buttons takes the old ones off."""
    try:
        if edits is None:
            return Outcome(Verdict.DONE, await _send(bot, chat_id, thread_id, screen))
        await bot.edit_message_text(
            str(screen.body), chat_id, edits, reply_markup=_keyboard(screen)
        )
    except (BadRequest, Forbidden) as error:
        if (verdict := _verdict(error)) is Verdict.REJECTED:
            log.warning("Chat %d: Telegram refused a message: %s", chat_id, error)
        return Outcome(verdict)
    return Outcome(Verdict.DONE)


async def put_away(bot: Bot, chat_id: int, message_id: int, *, delete: bool) -> Outcome:
    """Delete a message, or only take its buttons off."""
    try:
        if delete:
            await bot.delete_message(chat_id, message_id)
        else:
            await bot.edit_message_reply_markup(chat_id, message_id, reply_markup=None)
    except (BadRequest, Forbidden) as error:
        return Outcome(_verdict(error))
    return Outcome(Verdict.DONE)


async def _send(bot: Bot, chat_id: int, thread_id: int | None, screen: Screen) -> int:
    text = str(screen.body)
    silent = not screen.rings
    markup = ForceReply(selective=True) if screen.asks_for_reply else _keyboard(screen)
    if screen.photo:
        sent = await bot.send_photo(
            chat_id,
            screen.photo,
            text,
            reply_markup=markup,
            message_thread_id=thread_id,
            disable_notification=silent,
        )
    elif screen.document:
        name, content = screen.document
        sent = await bot.send_document(
            chat_id,
            content,
            text,
            filename=name,
            message_thread_id=thread_id,
            disable_notification=silent,
        )
    else:
        sent = await bot.send_message(
            chat_id,
            text,
            reply_markup=markup,
            message_thread_id=thread_id,
            disable_notification=silent,
        )
    return sent.message_id


def _keyboard(screen: Screen) -> InlineKeyboardMarkup | None:
    rows = [
        [
            InlineKeyboardButton(each.label, each.url, callback_data=each.data, style=each.style)
            for each in row
        ]
        for row in screen.rows
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _verdict(error: BadRequest | Forbidden) -> Verdict:
    if isinstance(error, Forbidden):
        return Verdict.SILENCED
    said = error.message.lower()
    return next((found for words, found in VERDICTS.items() if words in said), Verdict.REJECTED)
