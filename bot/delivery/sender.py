"""One chat's worker: wait for budget, choose what goes next, deliver it, save that it is shown."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from datetime import timedelta

from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.delivery import errands
from bot.delivery.errands import Silenced
from bot.delivery.ledger import Ledger
from bot.delivery.pace import Bucket
from bot.delivery.pending import PendingMessage
from bot.delivery.post import Post
from bot.delivery.replies import Replies, Reply
from bot.delivery.timing import Haste, Timing

log = logging.getLogger(__name__)


class Sender:
    """`forward` takes the waiting replies to a group's new id, when it becomes a supergroup."""

    def __init__(
        self, post: Post, chat_id: int, bucket: Bucket, forward: Callable[[int, list[Reply]], None]
    ) -> None:
        self._bot, self._clock = post.bot, post.clock
        self._chat_id, self._forward = chat_id, forward
        self._ledger, self._replies, self._timing = Ledger(post, chat_id), Replies(), Timing(bucket)
        self._stirred = asyncio.Event()
        self._replied_last = False
        self._winding_down = False

    def wake(self, haste: Haste, drawn: PendingMessage | None) -> None:
        now = self._clock.tick()
        self._timing.changed(haste, now)
        # A picture is never kept waiting: by then the state may have changed.
        self._ledger.changed(None if self._timing.delay(now, reply_waits=False) else drawn)
        self._stirred.set()

    def take(self, reply: Reply) -> None:
        self._replies.add(reply, self._clock.tick())
        self._timing.heard()
        self._stirred.set()

    def wind_down(self) -> None:
        self._winding_down = True
        self._stirred.set()

    async def run(self) -> None:
        while self._ledger.is_behind or self._replies:
            self._stirred.clear()
            delay = self._timing.delay(self._clock.tick(), reply_waits=bool(self._replies))
            if not delay:
                await self._attempt()
            elif self._winding_down:
                return
            else:
                await self._clock.sleep(delay, until=self._stirred)

    async def _attempt(self) -> None:
        try:
            await self._deliver_next()
        except RetryAfter as flood:
            wait = flood.retry_after
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            log.warning("Chat %d: Telegram asks for a pause of %d s", self._chat_id, seconds)
            self._timing.flooded(until=self._clock.tick() + seconds)
        except Exception as error:
            if not self._timing.failures:
                a_bug = not isinstance(error, TelegramError | sqlite3.Error)
                log.warning("Chat %d: will try again: %s", self._chat_id, error, exc_info=a_bug)
            self._timing.failed(self._clock.tick())
        else:
            self._timing.succeeded()
            return
        self._replies.drop_stale(self._clock.tick())

    async def _deliver_next(self) -> None:
        picture = await self._look()
        try:
            if self._replies and self._reply_goes_before(picture):
                await self._reply(self._replies.first())
            elif picture:
                await self._show(picture)
        except ChatMigrated as moved:
            await self._follow(moved.new_chat_id)
        except Silenced as silence:
            self._replies.take_all()
            await self._ledger.note_silence(silence.note)

    async def _look(self) -> PendingMessage | None:
        """The picture that is owed next. Trouble with the database holds up no reply."""
        self._timing.looked()
        try:
            return await self._ledger.next_picture()
        except sqlite3.Error:
            if self._replies:
                return None
            raise

    def _reply_goes_before(self, picture: PendingMessage | None) -> bool:
        """The board comes first, but a reply that has waited long takes every other call."""
        if picture is None or not picture.is_awaited:
            return True
        return not self._replied_last and self._replies.overdue(self._clock.tick())

    async def _show(self, picture: PendingMessage) -> None:
        self._spend(on_reply=False)
        await self._ledger.note(picture, await errands.show(self._bot, self._chat_id, picture))

    async def _reply(self, reply: Reply) -> None:
        self._spend(on_reply=True)
        plainer = await errands.reply(self._bot, self._chat_id, reply)
        self._replies.remove(reply)
        if plainer:
            self.take(plainer)

    def _spend(self, *, on_reply: bool) -> None:
        self._timing.spend(self._clock.tick())
        self._replied_last = on_reply

    async def _follow(self, new_id: int) -> None:
        try:
            await self._ledger.note_upgrade(new_id)
        finally:  # a write that reports failure may still have taken effect
            self._forward(new_id, [r for r in self._replies.take_all() if r.edits is None])
