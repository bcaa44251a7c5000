"""Noticing that a strange supergroup is a group that we know, when neither notice of it came."""

import sqlite3
from contextlib import suppress
from functools import partial

from telegram import Bot
from telegram.constants import ChatAction
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.clock import backoff
from bot.handlers import membership
from bot.play import Play
from bot.play.caller import Caller
from bot.play.room import Room
from storage import players

# Supergroups' ids lie below this, and plain groups' above.
_SUPERGROUPS = -(10**12)
_MOST_SUSPECTS = 3
_ATTEMPTS = 10


def suspects(room: Room) -> list[int]:
    """Plain groups that this chat may have been: where the caller has played, if never here."""
    chat, user_id = room.chat, room.caller.user_id
    if chat.telegram_id > _SUPERGROUPS or chat.former_id or user_id is None:
        return []
    known = [chat_id for chat_id, _ in players.haunts(room.db, user_id)]
    groups = [chat_id for chat_id in known if _SUPERGROUPS < chat_id < 0]
    return [] if chat.telegram_id in known else groups[:_MOST_SUSPECTS]


async def inquire(bot: Bot, play: Play, group_ids: list[int]) -> None:
    """It keeps at it, since a caller who sits down in the new chat raises no more suspicion."""
    for old_id in group_ids:
        for attempt in range(1, _ATTEMPTS + 1):
            with suppress(TelegramError, sqlite3.Error):
                await _follow_if_upgraded(bot, play, old_id)
                break
            await play.clock.sleep(backoff(attempt))


async def _follow_if_upgraded(bot: Bot, play: Play, old_id: int) -> None:
    """Only a send is sure to be refused with the new id, and "typing…" leaves nothing behind."""
    try:
        with suppress(BadRequest, Forbidden):  # the bot is no longer there
            await bot.send_chat_action(old_id, ChatAction.TYPING)
    except ChatMigrated as moved:
        follow = partial(membership.upgraded, old_id=old_id, new_id=moved.new_chat_id)
        await play.visit(Caller(old_id), follow)
