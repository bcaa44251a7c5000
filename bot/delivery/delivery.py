"""Runs a sender for each chat that has something to be shown, so that no chat waits for another."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from telegram.error import TelegramError

from bot.delivery import api
from bot.delivery.api import Verdict, Way
from bot.delivery.guard import Tap
from bot.delivery.pace import Haste, Pace
from bot.delivery.replies import Reply
from bot.delivery.sender import Sender, Shared
from bot.retry import retry
from storage import messages, upgrades
from storage.chats import ChatId, Kind

log = logging.getLogger(__name__)
_ATTEMPTS = 10


class Delivery:
    def __init__(self, shared: Shared, group_calls_per_minute: int) -> None:
        self.shared, self._calls_per_minute = shared, group_calls_per_minute
        self._senders: dict[ChatId, Sender] = {}
        # A chat's pace outlives its sender, until its budget is full again.
        self._resting: OrderedDict[ChatId, Pace] = OrderedDict()

    async def catch_up(self) -> None:
        """After a start, redraw exactly what is behind."""
        for chat_id in await self.shared.database.read(messages.chats_behind):
            self.wake(chat_id)

    def wake(self, chat_id: ChatId, haste: Haste = Haste.NOW) -> None:
        """The chat's saved state has changed."""
        self._sender(chat_id).wake(haste)

    def reply(self, chat_id: ChatId, reply: Reply) -> None:
        self._sender(chat_id).take(reply)

    def retry_now(self, chat_id: ChatId) -> None:
        """News from a chat suggests that whatever held its calls back is over."""
        if sender := self._senders.get(chat_id):
            sender.retry_now()

    def credit(self, chat_id: ChatId, tap: Tap) -> None:
        if chat_id in self._senders:
            self.shared.guard.credit(chat_id, tap)

    def discard(self, chat_id: ChatId, message_id: int) -> None:
        """Put a message away in a chat of which nothing is stored, not even that."""
        self.shared.tasks.spawn(self._discard(chat_id, message_id))

    def drop_replies_naming(self, chat_id: ChatId, names: Collection[str]) -> None:
        if sender := self._senders.get(chat_id):
            sender.replies.drop_naming(names)

    async def follow(self, old_id: ChatId, new_id: int) -> None:
        """Telegram has refused a call, since the group has become a supergroup."""
        log.info("Chat %s is now the supergroup %d", old_id, new_id)
        await self.shared.database.write(partial(upgrades.upgrade, old_id=old_id, new_id=new_id))
        self.wake(new_id)
        for reply in self._senders[old_id].replies.take_all() if old_id in self._senders else ():
            if reply.edits is None:  # the old group's messages stay behind
                self.reply(new_id, reply)

    def wind_down(self) -> None:
        """Finish what needs no waiting. The rest is in the database for the next start."""
        for sender in self._senders.values():
            sender.wind_down()

    def _sender(self, chat_id: ChatId) -> Sender:
        sender = self._senders.get(chat_id)
        if sender is None or sender.has_ended:
            pace = sender.pace if sender else self._resting.pop(chat_id, None)
            pace = pace or Pace.of(Kind.of(chat_id), self._calls_per_minute)
            sender = self._senders[chat_id] = Sender(self.shared, chat_id, pace, self.follow)
            running = self.shared.tasks.spawn(sender.run())
            running.add_done_callback(partial(self._rest, chat_id, sender))
        return sender

    def _rest(self, chat_id: ChatId, sender: Sender, _: asyncio.Task[None]) -> None:
        if self._senders.get(chat_id) is sender:
            self._resting[chat_id] = self._senders.pop(chat_id).pace
            self.shared.guard.settle(chat_id)
        now = self.shared.clock.tick()
        while self._resting and next(iter(self._resting.values())).forgettable_at <= now:
            self._resting.popitem(last=False)

    async def _discard(self, chat_id: ChatId, message_id: int) -> None:
        with suppress(TelegramError):
            for way in (Way.DELETE, Way.STRIP):
                call = partial(api.put_away, self.shared.bot, chat_id, message_id, way)
                result = await retry(call, self.shared.clock, attempts=_ATTEMPTS)
                if result.verdict in {Verdict.DONE, Verdict.GONE}:
                    return
