"""One chat's sender: choose the call that may go next, make it, and note how it went."""

import asyncio
import logging
import math
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.clock import Alarm, Clock
from bot.delivery import api, pending, photos
from bot.delivery.api import Result, Verdict, Way
from bot.delivery.guard import Guard, Tap
from bot.delivery.pace import Haste, Pace, Refusals
from bot.delivery.pending import Pending
from bot.delivery.replies import Replies, Reply
from bot.retry import pause_asked
from bot.screens.screen import Screen
from bot.tasks import Tasks
from storage.chats import ChatId
from storage.database import Database
from storage.games import Thread
from storage.messages import Role

log = logging.getLogger(__name__)
# Telegram may hold a send instead of refusing it. After so many seconds, edits go on beside it.
SEND_PATIENCE = 3.0
_REJECTIONS_UNTIL_PLAIN = 2
# An inline message that is only a moment old may be reported missing too.
_TRIES_AT_A_MISSING_CARD = 4

Call = tuple[Pending | Reply, Way]


@dataclass(frozen=True, slots=True)
class Means:
    """What all senders share."""

    bot: Bot
    database: Database
    clock: Clock
    alarm: Alarm
    tasks: Tasks
    guard: Guard


class Sender:
    def __init__(
        self,
        means: Means,
        chat_id: ChatId,
        pace: Pace,
        follow: Callable[[ChatId, int], Awaitable[None]],
    ) -> None:
        self._means, self._clock, self._chat_id, self._follow = means, means.clock, chat_id, follow
        self.pace, self.replies, self.has_ended = pace, Replies(), False
        self.taps: dict[int, Tap] = {}  # whose effect is yet to be shown
        self._refusals: dict[tuple[int, Way], Refusals] = {}
        self._is_behind = False  # as the database last said
        self._changed = False  # since it was last looked at
        self._replied_last = False
        self._sending_since: float | None = None
        self._woken, self._winding_down = asyncio.Event(), False

    def wake(self, haste: Haste) -> None:
        self._changed = True
        self.pace.changed(haste, self._clock.tick())
        for refusals in self._refusals.values():  # whatever has changed may have ended them
            refusals.retry_at = 0.0
        self._woken.set()

    def take(self, reply: Reply) -> None:
        self.replies.add(reply, self._clock.tick())
        self.pace.heard()
        self._woken.set()

    def wind_down(self) -> None:
        self._winding_down = True
        self._woken.set()

    async def run(self) -> None:
        while self._is_behind or self._changed or self.replies or self._is_sending:
            self._woken.clear()
            ready_at = 0.0
            with self._surviving(None):
                ready_at = await self._step()
            # Rounding must not leave a sleep that is too short to end.
            if (delay := max(ready_at, self.pace.ready_at(Way.DROP)) - self._clock.tick()) > 1e-6:
                if self._winding_down and not self._is_sending:
                    break
                if self._is_behind or self._changed or self.replies or self._is_sending:
                    await self._clock.sleep(delay, until=self._woken)
        self.has_ended = True

    @property
    def _is_sending(self) -> bool:
        return self._sending_since is not None

    async def _step(self) -> float:
        """Make the first call that may go now. If there is none, returns when there will be."""
        now = self._clock.tick() + 1e-6
        if self._sending_since is not None and now < self._sending_since + SEND_PATIENCE:
            return self._sending_since + SEND_PATIENCE
        was_sending = self._is_sending
        calls = self._in_order(await self._look())
        if was_sending and not self._is_sending:  # what was seen may predate that send's note
            return 0.0
        times = [self._ready_at(call) for call in calls]
        call = next((call for call, at in zip(calls, times, strict=True) if at <= now), None)
        if call is None:
            return min(times, default=math.inf if self._is_sending else 0.0)
        if isinstance(call[0], Pending) and not call[1].is_free and not self._changed:
            self.pace.drawn()
        delivering = self._deliver(*call, list(self.taps.values()))
        if call[1] is Way.SEND:
            self._sending_since = now
            self._means.tasks.spawn(delivering).add_done_callback(self._sent)
        else:
            await delivering
        return 0.0

    def _sent(self, _: asyncio.Task[None]) -> None:
        self._sending_since = None
        self._woken.set()

    async def _look(self) -> list[Pending]:
        self.replies.drop_stale(self._clock.tick())
        if not self._is_behind and not self._changed:
            return []
        self._is_behind, self._changed = True, False
        look = partial(pending.look, chat_id=self._chat_id, now=self._clock.now())
        try:
            behind = await self._means.database.read(look)
        except sqlite3.DatabaseError:
            if not self.replies:
                raise
            return []  # damage holds up no reply, which may be the apology for it
        self._is_behind = bool(behind) or self._is_sending
        return behind

    def _in_order(self, behind: list[Pending]) -> list[Call]:
        """The board goes first. Once a reply has waited 10 s, the two take turns."""
        live: list[Call] = [(p, w) for p in behind if p.message.role != Role.OLD for w in p.ways]
        old: list[Call] = [(p, w) for p in behind if p.message.role == Role.OLD for w in p.ways]
        replies: list[Call] = [(reply, reply.way) for reply in self.replies]
        if not self._replied_last and self.replies.overdue(self._clock.tick()):
            return replies + live + old
        return live + replies + old

    def _ready_at(self, call: Call) -> float:
        item, way = call
        if self._is_sending and way is not Way.EDIT:
            return math.inf
        if isinstance(item, Reply):
            return self.pace.ready_at(way, for_reply=True)
        refusals = self._refusals.get((item.message.id, way))
        return max(self.pace.ready_at(way), refusals.retry_at if refusals else 0.0)

    async def _deliver(self, item: Pending | Reply, way: Way, taps: list[Tap]) -> None:
        with self._surviving(way):
            try:
                if isinstance(item, Reply):
                    await self._reply(item, taps)
                else:
                    await self._show(item, way, taps)
            except ChatMigrated as moved:
                await self._follow(self._chat_id, moved.new_chat_id)
            self.pace.faults = 0

    @contextmanager
    def _surviving(self, way: Way | None) -> Iterator[None]:
        try:
            yield
        except RetryAfter as flood:
            seconds = pause_asked(flood)
            log.warning("Chat %s: Telegram asks for a pause of %d s", self._chat_id, seconds)
            self.pace.flooded(way, until=self._clock.tick() + seconds)
            if way is Way.SEND:
                self.pace.refund()
        except Exception as error:
            if not self.pace.faults:
                a_bug = not isinstance(error, TelegramError | sqlite3.Error)
                log.warning("Chat %s: will try again: %s", self._chat_id, error, exc_info=a_bug)
            self.pace.failed(way, self._clock.tick())

    async def _reply(self, reply: Reply, taps: list[Tap]) -> None:
        self._replied_last = True
        result = await self._call(reply.way, reply.screen, reply.thread, reply.edits, taps)
        self.replies.remove(reply)
        if result.verdict is Verdict.SHUT_OUT:
            await self._fall_silent()
        elif instead := reply.after(result.verdict):
            self.take(instead)

    async def _show(self, item: Pending, way: Way, taps: list[Tap]) -> None:
        self._replied_last &= way.is_free
        key, screen = (item.message.id, way), item.screen
        refusals = self._refusals.get(key) or Refusals(since=self._clock.tick())
        if screen and refusals.verdicts.count(Verdict.REJECTED) >= _REJECTIONS_UNTIL_PLAIN:
            screen = screen.plain()
        result = await self._call(way, screen, item.thread, item.message.message_id, taps)
        if result.verdict is Verdict.DONE:
            self._refusals.pop(key, None)
            if item.is_interlude:
                self.pace.linger(self._clock.tick())
        elif not item.is_interlude and (
            result.verdict is not Verdict.NO_TOPIC or not item.thread.id
        ):
            self._refusals[key] = refusals
            refusals.add(result.verdict, self._clock.tick())
        is_lost = refusals.verdicts.count(Verdict.GONE) >= _TRIES_AT_A_MISSING_CARD
        if result.verdict is Verdict.SHUT_OUT or (is_lost and isinstance(self._chat_id, str)):
            await self._fall_silent()
            return
        now = self._clock.now()
        self._is_behind, due_at = await self._means.database.write(
            lambda db: pending.note(db, self._chat_id, item, way, result, now)
        )
        self._means.alarm.note(due_at)

    async def _call(
        self, way: Way, screen: Screen | None, thread: Thread, target: int | None, taps: list[Tap]
    ) -> Result:
        bot, guard, chat_id = self._means.bot, self._means.guard, self._chat_id
        if way is Way.DROP:
            return Result(Verdict.DONE)
        if screen is None and way is Way.EDIT:  # it could not be drawn
            return Result(Verdict.NOT_NOW)
        if not way.is_free:
            self.pace.spend(self._clock.tick())
        guard.showing(chat_id, taps, screen)
        try:
            if screen is None:
                result = await api.put_away(bot, chat_id, target or 0, way)
            elif way is Way.EDIT:
                result = await api.edit(bot, chat_id, target or 0, screen)
            elif screen.stock:
                result = await photos.send_stock(bot, self._means.database, chat_id, screen, thread)
            else:
                result = await api.send(bot, chat_id, screen, thread)
        finally:
            taps = [tap for tap in taps if self.taps.get(tap.user_id) is tap]
            guard.shown(chat_id, taps, screen)
        if result.verdict is Verdict.DONE and screen and screen.rows:
            self.taps = {user: tap for user, tap in self.taps.items() if tap not in taps}
        elif result.verdict is not Verdict.DONE and not way.is_free:
            self.pace.refund()
        return result

    async def _fall_silent(self) -> None:
        """Stop trying, unless news has come from the chat and the refusal may be out of date."""
        self.replies.take_all()
        if not self._changed:
            log.info("Chat %s takes no messages; waiting to hear from it", self._chat_id)
            await self._means.database.write(partial(pending.silence, chat_id=self._chat_id))
