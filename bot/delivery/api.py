"""The calls that send, edit and delete, and what Telegram's answer to one means for us."""

import logging
import re
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import Any

from telegram import (
    Bot,
    ForceReply,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    Message,
    ReplyParameters,
    SwitchInlineQueryChosenChat,
)
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.screens import links
from bot.screens.screen import Button, Screen
from storage.chats import ChatId
from storage.messages import MAIN, Thread

log = logging.getLogger(__name__)
_AS_HTML = {"parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}
_ANY_CHAT = SwitchInlineQueryChosenChat("", allow_user_chats=True, allow_group_chats=True)


class Operation(Enum):
    """How a message is brought up to date."""

    SEND = auto()
    EDIT = auto()
    STRIP = auto()  # take the message's buttons off
    DELETE = auto()
    DROP = auto()  # nothing needs to be done in the chat

    @property
    def is_free(self) -> bool:
        """Whether the operation costs nothing from the chat's budget of calls."""
        return self in {Operation.DELETE, Operation.DROP}


class Verdict(Enum):
    """What Telegram's answer to a call means for us."""

    DONE = auto()
    GONE = auto()  # the message is no longer there
    NO_TOPIC = auto()
    NO_FILES = auto()
    NOT_NOW = auto()  # a rule of the chat forbids the call, and may be lifted at any time
    SILENCED = auto()  # the chat has removed or blocked the bot, or is a card that we may not edit
    # Telegram rejected the call for a reason that we do not know.
    REJECTED = auto()


VERDICTS = {
    "message is not modified": Verdict.DONE,
    "message to edit not found": Verdict.GONE,
    "message to delete not found": Verdict.GONE,
    "message can't be edited": Verdict.GONE,
    "message_id_invalid": Verdict.GONE,
    "invalid inline message identifier": Verdict.GONE,
    "message thread not found": Verdict.NO_TOPIC,
    "not a forum topic thread": Verdict.NO_TOPIC,
    "topic_deleted": Verdict.NO_TOPIC,
    "rights to send photos": Verdict.NO_FILES,
    "rights to send documents": Verdict.NO_FILES,
    "chat_send_photos_forbidden": Verdict.NO_FILES,
    "chat_send_docs_forbidden": Verdict.NO_FILES,
    "chat_send_media_forbidden": Verdict.NO_FILES,
    "message can't be deleted": Verdict.NOT_NOW,
    "topic_closed": Verdict.NOT_NOW,
    "rights to send": Verdict.NOT_NOW,
    "no write access": Verdict.NOT_NOW,
    "chat_write_forbidden": Verdict.NOT_NOW,
    "chat_send_plain_forbidden": Verdict.NOT_NOW,
    "chat_restricted": Verdict.NOT_NOW,
    "chat not found": Verdict.SILENCED,
    "message_author_required": Verdict.SILENCED,
}


@dataclass(frozen=True, slots=True)
class Result:
    verdict: Verdict
    sent: Message | None = None


async def send(
    bot: Bot, chat_id: ChatId, screen: Screen, thread: Thread = MAIN, file_id: str | None = None
) -> Result:
    """`file_id` stands for the screen's photo, if Telegram has that already."""
    text = str(screen.body)
    markup = ForceReply(selective=True) if screen.asks_for_reply else keyboard(bot, screen)
    how: dict[str, Any] = {"reply_markup": markup, "disable_notification": not screen.rings}
    if thread.comments and (target := thread.reply_to or thread.id):
        how["reply_parameters"] = ReplyParameters(target, allow_sending_without_reply=True)
    else:
        how["message_thread_id"] = thread.id
    try:
        if screen.photo:
            sent = await bot.send_photo(chat_id, file_id or screen.photo, text, **how)
        elif screen.document:
            name, content = screen.document
            sent = await bot.send_document(chat_id, content, text, filename=name, **how)
        else:
            sent = await bot.send_message(chat_id, text, **how)
    except (BadRequest, Forbidden) as error:
        return _not_delivered(chat_id, error)
    if not isinstance(sent.message_id, int):
        raise TypeError("the reply has no message's id")
    return Result(Verdict.DONE, sent)


async def edit(bot: Bot, chat_id: ChatId, message_id: int | str, screen: Screen) -> Result:
    """Replace a message's text and buttons. An edit cannot show the screen's photo.

    A `message_id` that is a string is a card's inline id, which must not reach the log.
    """
    where: dict[str, Any] = (
        {"inline_message_id": message_id}
        if isinstance(message_id, str)
        else {"chat_id": chat_id, "message_id": message_id}
    )
    content = {"text": str(screen.body), "reply_markup": keyboard(bot, screen)}
    try:
        # `edit_message_text` would parse the reply, which we never read, for 6% of a tap's CPU.
        await bot.do_api_request("editMessageText", where | content | _AS_HTML)
    except TelegramError as error:
        if isinstance(message_id, str):  # a proxy's error page can quote the request
            error.message = re.sub(f"(?i){re.escape(message_id)}", str(chat_id), error.message)
        if not isinstance(error, BadRequest | Forbidden):
            raise
        return _not_delivered(chat_id, error)
    return Result(Verdict.DONE)


async def put_away(bot: Bot, chat_id: ChatId, message_id: int, operation: Operation) -> Result:
    """Delete a message, or take its buttons off."""
    try:
        if operation is Operation.DELETE:
            await bot.delete_message(chat_id, message_id)
        else:
            await bot.edit_message_reply_markup(chat_id, message_id, reply_markup=None)
    except (BadRequest, Forbidden) as error:
        return Result(_verdict(error))
    return Result(Verdict.DONE)


def keyboard(bot: Bot, screen: Screen) -> InlineKeyboardMarkup | None:
    rows = [[_button(bot, each) for each in row] for row in screen.rows]
    # Without inline mode, the button that picks a chat becomes the add-to-group link. The next row
    # may hold the same link, and is then left out.
    rows[1:] = [
        row for above, row in pairwise(rows) if not row[0].url or row[0].url != above[0].url
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _button(bot: Bot, button: Button) -> InlineKeyboardButton:
    if not button.picks_a_chat:
        return InlineKeyboardButton(button.label, button.url, button.data, style=button.style)
    if bot.supports_inline_queries:
        return InlineKeyboardButton(button.label, switch_inline_query_chosen_chat=_ANY_CHAT)
    return InlineKeyboardButton(button.label, links.add_to_group(bot.username))


def _not_delivered(chat_id: ChatId, error: BadRequest | Forbidden) -> Result:
    if (verdict := _verdict(error)) is Verdict.REJECTED:
        log.warning("Chat %s: Telegram refused a message: %s", chat_id, error)
    return Result(verdict)


def _verdict(error: BadRequest | Forbidden) -> Verdict:
    said = error.message.lower()
    otherwise = Verdict.SILENCED if isinstance(error, Forbidden) else Verdict.REJECTED
    return next((found for words, found in VERDICTS.items() if words in said), otherwise)
