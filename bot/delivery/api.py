"""The calls that send, edit and delete, and what Telegram's answer to one means for us."""

import logging
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from telegram import (
    Bot,
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    Message,
    ReplyParameters,
)
from telegram.error import BadRequest, Forbidden

from bot.screens.screen import Screen
from storage.games import Thread

log = logging.getLogger(__name__)


class Verdict(Enum):
    DONE = auto()
    GONE = auto()  # the message cannot be reached
    NO_TOPIC = auto()
    NO_FILES = auto()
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
    "rights to send photos": Verdict.NO_FILES,
    "rights to send documents": Verdict.NO_FILES,
    "chat_send_photos_forbidden": Verdict.NO_FILES,
    "chat_send_docs_forbidden": Verdict.NO_FILES,
    "chat_send_media_forbidden": Verdict.NO_FILES,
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
    sent: Message | None = None


async def show(
    bot: Bot,
    chat_id: int,
    screen: Screen,
    *,
    thread: Thread,
    edits: int | None,
    file_id: str | None = None,
) -> Outcome:
    """Send a screen, or edit a message into it. A screen without buttons takes the old ones off.

    `file_id` stands for the screen's photo, if Telegram has that already.
    """
    try:
        if edits is None:
            return Outcome(Verdict.DONE, await _send(bot, chat_id, thread, screen, file_id))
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


async def _send(
    bot: Bot, chat_id: int, thread: Thread, screen: Screen, file_id: str | None
) -> Message:
    text = str(screen.body)
    how: dict[str, Any] = {
        "reply_markup": ForceReply(selective=True) if screen.asks_for_reply else _keyboard(screen),
        "disable_notification": not screen.rings,
    }
    if thread.id and thread.comments:  # only a reply gets in among a post's comments
        how["reply_parameters"] = ReplyParameters(thread.id, allow_sending_without_reply=True)
    else:
        how["message_thread_id"] = thread.id
    if screen.photo:
        return await bot.send_photo(chat_id, file_id or screen.photo, text, **how)
    if screen.document:
        name, content = screen.document
        return await bot.send_document(chat_id, content, text, filename=name, **how)
    return await bot.send_message(chat_id, text, **how)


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
