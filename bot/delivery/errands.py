"""One call to Telegram, for a game's message or a reply, and what is to be saved about it."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from telegram import Bot
from telegram.error import BadRequest, Forbidden

from bot.delivery import api
from bot.delivery.api import Verdict
from bot.delivery.pending import PendingMessage
from bot.delivery.replies import Reply
from bot.screens.screen import Screen
from storage import games, messages
from storage.messages import Subject

log = logging.getLogger(__name__)
Note = Callable[[Connection], None]


class Silenced(Exception):
    """Telegram refuses our messages in this chat. `note` is to be saved all the same."""

    def __init__(self, note: Note | None = None) -> None:
        self.note = note


async def show(bot: Bot, chat_id: int, picture: PendingMessage) -> Note:
    message, screen = picture.message, picture.screen
    try:
        if message.message_id is None:
            if screen:
                message_id = await api.send(bot, chat_id, picture.thread_id, screen)
                return partial(messages.note_sent, message=message, message_id=message_id)
        elif screen:
            await api.edit(bot, chat_id, message.message_id, screen)
        elif message.subject is Subject.MOVED:
            await bot.delete_message(chat_id, message.message_id)
        elif message.subject is Subject.STRAY:
            await api.take_buttons_off(bot, chat_id, message.message_id)
    except (BadRequest, Forbidden) as error:
        return _after_refusal(picture, error)
    return partial(messages.note_shown, message=message)


async def reply(bot: Bot, chat_id: int, reply: Reply) -> Reply | None:
    """One that Telegram refuses is let go. Returns what is to go in its place, if anything."""
    try:
        if reply.edits is None:
            await api.send(bot, chat_id, reply.thread_id, reply.screen)
        else:
            await api.edit(bot, chat_id, reply.edits, reply.screen)
    except (BadRequest, Forbidden) as error:
        verdict = api.verdict(error)
        if verdict is Verdict.SILENCED:
            raise Silenced from None
        if verdict is Verdict.REJECTED:
            log.warning("Chat %d: Telegram refused a reply: %s", chat_id, error)
            if reply.screen.instead:
                return replace(reply, screen=Screen(reply.screen.instead, reply.screen.rows))
    return None


def _after_refusal(picture: PendingMessage, error: BadRequest | Forbidden) -> Note:
    message, verdict = picture.message, api.verdict(error)
    if verdict is Verdict.SILENCED:
        raise Silenced from None
    if verdict is Verdict.UNCHANGED:
        return partial(messages.note_shown, message=message)
    if verdict is Verdict.REJECTED and message.subject is Subject.MOVED:  # too old to delete
        return partial(messages.note_undeletable, message=message)
    if verdict is Verdict.REJECTED:
        log.warning("Game %d: Telegram refused its %s: %s", message.game_id, message.subject, error)
    if message.message_id is not None:
        # A new message is the cure for any failed edit, and only a send reveals an upgrade.
        return partial(messages.note_gone, message=message)
    if verdict is not Verdict.NO_TOPIC:
        return partial(messages.note_shown, message=message)  # tried again when it next changes
    if picture.thread_id is not None:
        return partial(games.move_to_topic, game_id=message.game_id, thread_id=None)
    # General is closed too, so the game moves to wherever somebody next addresses the bot.
    raise Silenced(partial(games.move_to_topic, game_id=message.game_id, thread_id=games.NO_TOPIC))
