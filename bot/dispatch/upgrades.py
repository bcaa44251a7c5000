"""Noticing that a strange supergroup is a group that we know, when neither notice of it came."""

import sqlite3
from collections import deque
from contextlib import suppress
from functools import partial

from telegram import Bot
from telegram.constants import ChatAction
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.clock import backoff
from bot.dispatch.play import Play
from bot.handlers import membership
from bot.handlers.caller import Caller
from bot.handlers.room import Room
from bot.tasks import Tasks
from storage import players

# Supergroups' ids lie below this, and plain groups' above.
_SUPERGROUPS = -(10**12)
_MOST_SUSPECTS = 3
_ATTEMPTS = 10
_REMEMBERED = 1000


def suspects(room: Room) -> list[int]:
    """Plain groups that this chat may have been: where the caller has played, if never here."""
    chat, user_id = room.chat, room.caller.user_id
    is_strange = chat.telegram_id <= _SUPERGROUPS and not chat.former_id
    if not is_strange or user_id is None or room.seat is not None:
        return []
    known = [chat_id for chat_id, _ in players.chats_of(room.db, user_id)]
    groups = [chat_id for chat_id in known if _SUPERGROUPS < chat_id < 0]
    return [] if chat.telegram_id in known else groups[:_MOST_SUSPECTS]


class Inquiries:
    """Asks after each pair of chats once, since people can see the asking."""

    def __init__(self, bot: Bot, play: Play, tasks: Tasks) -> None:
        self._bot, self._play, self._tasks = bot, play, tasks
        self._asked: deque[tuple[int, int]] = deque(maxlen=_REMEMBERED)

    def make(self, chat_id: int, group_ids: list[int]) -> None:
        for old_id in group_ids:
            if (chat_id, old_id) not in self._asked:
                self._asked.append((chat_id, old_id))
                self._tasks.spawn(self._keep_asking(old_id))

    async def _keep_asking(self, old_id: int) -> None:
        for attempt in range(1, _ATTEMPTS + 1):
            with suppress(TelegramError, sqlite3.Error):
                return await self._follow_if_upgraded(old_id)
            await self._play.clock.sleep(backoff(attempt))
        return None

    async def _follow_if_upgraded(self, old_id: int) -> None:
        """Only a send is sure to be refused with the new id, and "typing…" leaves no message."""
        try:
            with suppress(BadRequest, Forbidden):  # the bot is no longer there
                await self._bot.send_chat_action(old_id, ChatAction.TYPING)
        except ChatMigrated as moved:
            follow = partial(membership.upgraded, old_id=old_id, new_id=moved.new_chat_id)
            await self._play.visit(Caller(old_id), follow)
