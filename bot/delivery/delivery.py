"""Runs a sender for each chat that has something to be shown, so that no chat waits for another."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Collection
from contextlib import suppress
from functools import partial

from telegram.error import TelegramError

from bot.delivery import api
from bot.delivery.api import Operation, Verdict
from bot.delivery.budgets import Budgets
from bot.delivery.guard import Tap
from bot.delivery.pace import Pace, Urgency
from bot.delivery.replies import Reply
from bot.delivery.sender import Context, Sender
from bot.running.retry import retry
from storage import messages, upgrades
from storage.chats import ChatId

log = logging.getLogger(__name__)
_ATTEMPTS = 10


class Delivery:
    def __init__(self, context: Context, group_calls_per_minute: int) -> None:
        self.context, self._budgets = context, Budgets(group_calls_per_minute)
        self._senders: dict[ChatId, Sender] = {}
        # A chat's pace outlives its sender, until its budget is full again.
        self._resting: OrderedDict[ChatId, Pace] = OrderedDict()

    async def catch_up(self) -> None:
        """After a start, redraw exactly what is behind."""
        for chat_id in await self.context.database.read(messages.chats_behind):
            self.wake(chat_id)

    def wake(self, chat_id: ChatId, urgency: Urgency = Urgency.NOW) -> None:
        """The chat's saved state has changed."""
        self._sender(chat_id).wake(urgency)

    def reply(self, chat_id: ChatId, reply: Reply) -> None:
        self._sender(chat_id).take(reply)

    def retry_now(self, chat_id: ChatId) -> None:
        """An update has come from the chat, so whatever held its calls back may be over."""
        if sender := self._senders.get(chat_id):
            sender.retry_now()

    def share_budget(self, chat_id: ChatId, chat_instance: str) -> None:
        self._budgets.note(chat_id, chat_instance)
        sender = self._senders.get(chat_id)
        if pace := sender.pace if sender else self._resting.get(chat_id):
            pace.share(self._budgets.shared(chat_instance, pace.budget))

    def guard_against_repeat(self, chat_id: ChatId, tap: Tap) -> None:
        if chat_id in self._senders:
            self.context.guard.note(chat_id, tap)

    def delete(self, chat_id: ChatId, message_id: int) -> None:
        """Delete a message in a chat that has no row. A crash loses this, since it is not saved."""
        self.context.tasks.spawn(self._delete(chat_id, message_id))

    def drop_replies(
        self, asker: int, names: Collection[str], named_in: Collection[ChatId]
    ) -> None:
        """Drop a person's own waiting replies, and in some chats any that has these names."""
        for chat_id, sender in self._senders.items():
            sender.replies.drop(asker, names if chat_id in named_in else ())

    async def follow_upgrade(self, old_id: ChatId, new_id: int) -> None:
        """Move a group's state and waiting replies to the supergroup that it has become."""
        log.info("Chat %s is now the supergroup %d", old_id, new_id)
        await self.context.database.write(partial(upgrades.upgrade, old_id=old_id, new_id=new_id))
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
            pace = pace or Pace(self._budgets.for_new_sender(chat_id))
            sender = self._senders[chat_id] = Sender(
                self.context, chat_id, pace, self.follow_upgrade
            )
            running = self.context.tasks.spawn(sender.run())
            running.add_done_callback(partial(self._rest, chat_id, sender))
        return sender

    def _rest(self, chat_id: ChatId, sender: Sender, _: asyncio.Task[None]) -> None:
        if self._senders.get(chat_id) is sender:
            sender.pace.leave_queue()
            self._resting[chat_id] = self._senders.pop(chat_id).pace
            self.context.guard.mark_shown(chat_id)
        now = self.context.clock.tick()
        while self._resting and next(iter(self._resting.values())).forgettable_at <= now:
            self._resting.popitem(last=False)

    async def _delete(self, chat_id: ChatId, message_id: int) -> None:
        with suppress(TelegramError):
            for operation in (Operation.DELETE, Operation.STRIP):
                call = partial(api.put_away, self.context.bot, chat_id, message_id, operation)
                result = await retry(call, self.context.clock, attempts=_ATTEMPTS)
                if result.verdict in {Verdict.DONE, Verdict.GONE}:
                    return
