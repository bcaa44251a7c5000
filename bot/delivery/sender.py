"""One chat's sender: choose the call that may go next, make it, and note how it went."""

import asyncio
import logging
import math
import sqlite3
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.delivery import api, pending, roles
from bot.delivery.api import Operation, Result, Verdict
from bot.delivery.backoff import Backoff
from bot.delivery.guard import Guard
from bot.delivery.pace import Pace, Urgency
from bot.delivery.pending import Pending, Priority
from bot.delivery.replies import Replies, Reply
from bot.delivery.uploads import Uploads
from bot.running.clock import Clock
from bot.running.retry import pause_asked, retry
from bot.running.tasks import Tasks
from bot.screens.screen import Screen
from bot.timers.alarm import Alarm
from storage import messages, timers
from storage.chats import ChatId
from storage.database import Database
from storage.messages import Thread

log = logging.getLogger(__name__)
# Telegram may hold a send for a long time instead of rejecting it. After this many seconds the
# sender stops waiting for the send, and makes edits while it is under way.
SEND_PATIENCE = 3.0
# A board that must wait more than this many seconds cannot be shown, so its timer is suspended.
_LONG_WAIT = 15.0

# A message, with one of the operations that could bring it to the chat.
Option = tuple[Pending | Reply, Operation]


@dataclass(frozen=True, slots=True)
class Context:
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
        context: Context,
        chat_id: ChatId,
        pace: Pace,
        follow_upgrade: Callable[[ChatId, int], Awaitable[None]],
    ) -> None:
        self._context, self._clock = context, context.clock
        self._chat_id, self._follow_upgrade = chat_id, follow_upgrade
        self.pace, self.replies, self.has_ended = pace, Replies(), False
        self._uploads = Uploads(context.bot, context.database, chat_id)
        self._backoffs: dict[tuple[int, Operation], Backoff] = {}
        self._is_behind = False  # whether the database last showed a message that is behind
        self._changed = False  # whether the chat has changed since the database was last read
        self._replied_last = False
        self._sending: asyncio.Task[None] | None = None
        self._patient_until = 0.0
        self._woken, self._winding_down = asyncio.Event(), False

    def wake(self, urgency: Urgency) -> None:
        self._changed = True
        self.pace.changed(urgency, self._clock.tick())
        self.retry_now()

    def take(self, reply: Reply) -> None:
        self.replies.add(reply, self._clock.tick())
        self.retry_now()

    def retry_now(self) -> None:
        self.pace.retry_now()
        for backoff in self._backoffs.values():
            backoff.retry_at = 0.0
        self._woken.set()

    def wind_down(self) -> None:
        self._winding_down = True
        self._woken.set()

    async def run(self) -> None:
        while self._has_work:
            self._woken.clear()
            ready_at = None
            with self._surviving(None):
                ready_at = await self._step()
            delay = (self.pace.paused_until if ready_at is None else ready_at) - self._clock.tick()
            if delay > 0 and self._winding_down and not self._sending:
                break
            if delay > 0:
                await self._clock.sleep(delay, until=self._woken)
        self.has_ended = True

    @property
    def _has_work(self) -> bool:
        return bool(self._is_behind or self._changed or self.replies or self._sending)

    async def _step(self) -> float:
        """Make the first call that may go now. If none may, return the time at which one may."""
        now = self._clock.tick() + 1e-6  # rounding must not leave a sleep too short to end
        if self._sending and self._sending.done():
            sending, self._sending = self._sending, None
            sending.result()
        if self._sending and now < self._patient_until:
            return self._patient_until
        behind = await self._look(now)
        options = self._in_order(behind)
        option = next((each for each in options if self._ready_at(*each) <= now), None)
        if option is None:
            await self._suspend_timers(behind, now)
            idle = math.inf if self._sending else 0.0
            return min((self._ready_at(*each) for each in options), default=idle)
        item, operation = option
        if item.priority is not Priority.REPLY and not operation.is_free and not self._changed:
            self.pace.drawn()
        if operation is Operation.SEND:
            self._sending = self._context.tasks.spawn(self._deliver(item, operation))
            self._sending.add_done_callback(lambda _: self._woken.set())
            self._patient_until = now + SEND_PATIENCE
        else:
            await self._deliver(item, operation)
        return 0.0

    async def _suspend_timers(self, behind: list[Pending], now: float) -> None:
        """Nobody's time runs while their board can be neither sent nor edited."""

        def is_barred(item: Pending, operation: Operation) -> bool:
            is_late = self.pace.keeps_failing or self.pace.ready_at(operation) > now + _LONG_WAIT
            return is_late or (item.message.key, operation) in self._backoffs

        for item in behind:
            is_unseen = item.message.shown < item.message.wanted
            if item.timed_game and is_unseen and all(is_barred(item, op) for op in item.operations):
                suspend = partial(timers.suspend, game_id=item.timed_game)
                await self._context.database.write(suspend)

    async def _look(self, now: float) -> list[Pending]:
        """Draw the chat's saved messages that are behind."""
        self.replies.drop_stale(self._clock.tick())
        if not self._is_behind and not self._changed:
            return []
        self._is_behind, self._changed = True, False
        moment = roles.Moment(
            self._clock.now(), self._context.bot.username, self.pace.budget.full_at <= now
        )
        look = partial(roles.draw_what_is_behind, chat_id=self._chat_id, moment=moment)
        try:
            behind = await self._context.database.read(look)
        except sqlite3.DatabaseError:
            if not self.replies:
                raise
            return []  # a reply still goes out, since it may be the apology for this damage
        # A send that is under way may leave messages behind when its outcome is saved, so the
        # database must be read again.
        self._is_behind = bool(behind or self._sending)
        return behind

    def _in_order(self, behind: list[Pending]) -> list[Option]:
        """The board goes first. Once a reply has waited 10 s, the two take turns."""
        options: list[Option] = [(item, each) for item in behind for each in item.operations]
        options += [(reply, reply.operation) for reply in self.replies]
        is_overdue = self.replies.overdue(self._clock.tick()) or any(i.is_overdue for i in behind)
        ranks = {Priority.REPLY: -1} if is_overdue and not self._replied_last else {}
        return sorted(options, key=lambda each: ranks.get(each[0].priority, each[0].priority))

    def _ready_at(self, item: Pending | Reply, operation: Operation) -> float:
        if self._sending and operation is not Operation.EDIT:
            return math.inf
        paced_at = self.pace.ready_at(operation, for_reply=item.priority is Priority.REPLY)
        if isinstance(item, Reply):
            return paced_at
        backoff = self._backoffs.get((item.message.key, operation))
        spare_at = self.pace.budget.full_at if item.priority is Priority.SPARE else 0.0
        return max(paced_at, spare_at, backoff.retry_at if backoff else 0.0)

    async def _deliver(self, item: Pending | Reply, operation: Operation) -> None:
        with self._surviving(operation):
            try:
                await (
                    self._reply(item) if isinstance(item, Reply) else self._show(item, operation)
                )
            except ChatMigrated as moved:
                await self._follow_upgrade(self._chat_id, moved.new_chat_id)
            self.pace.faults = 0

    @contextmanager
    def _surviving(self, operation: Operation | None) -> Iterator[None]:
        """Turn a 429 or any other failure into a pause.

        The message stays behind, and is tried again.
        """
        try:
            yield
        except RetryAfter as flood:
            seconds = pause_asked(flood)
            log.warning("Chat %s: Telegram asks for a pause of %d s", self._chat_id, seconds)
            self.pace.flooded(operation, until=self._clock.tick() + seconds)
            if operation is Operation.SEND:
                self.pace.refund()
        except Exception as error:
            if not self.pace.faults:
                a_bug = not isinstance(error, TelegramError | sqlite3.Error)
                log.warning("Chat %s: will try again: %s", self._chat_id, error, exc_info=a_bug)
            self.pace.failed(operation, self._clock.tick())

    async def _reply(self, reply: Reply) -> None:
        self._replied_last = True
        with self._context.guard.showing(self._chat_id, reply.screen):
            result = await self._call(reply.operation, reply.screen, reply.thread, reply.edits)
        self.replies.remove(reply)
        if result.verdict is Verdict.SILENCED:
            await self._fall_silent()
        elif instead := reply.after(result.verdict):
            self.take(instead)
        elif reply.on_arrival and result.verdict is Verdict.DONE:
            await self._context.database.write(reply.on_arrival)

    async def _show(self, item: Pending, operation: Operation) -> None:
        """Make one call for a saved message, and save how it went."""
        context, chat_id = self._context, self._chat_id
        key, screen = (item.message.key, operation), item.screen
        if not operation.is_free:
            self._replied_last = item.priority is Priority.REPLY
        if item.gets_one_try:
            await context.database.write(partial(messages.give_up_resend, message=item.message))
        backoff = self._backoffs.pop(key, None) or Backoff(since=self._clock.tick())
        if screen and item.message.rings:
            screen = replace(screen, rings=True)
        if screen and backoff.needs_plain_text:
            screen = screen.plain()
        with context.guard.showing(chat_id, screen) as taps:
            result = await self._call(operation, screen, item.message.thread, item.target)
        moves_to_general = result.verdict is Verdict.NO_TOPIC and item.message.thread.id
        if result.verdict is Verdict.DONE and item.is_interlude:
            self.pace.linger(self._clock.tick())
        elif result.verdict is Verdict.DONE:
            context.guard.mark_shown(chat_id, taps if screen else [])
        elif not item.is_interlude and not moves_to_general:
            backoff.add(result.verdict, self._clock.tick())
            self._backoffs[key] = backoff
        if result.verdict is Verdict.SILENCED or (
            item.inline_id and key in self._backoffs and backoff.is_gone
        ):
            await self._fall_silent()
            return
        # If saving the outcome fails, only the saving is tried again. Repeating the call would
        # leave another copy of the message in the chat each time.
        note = partial(
            pending.note, chat_id=chat_id, pending=item, operation=operation, result=result
        )
        self._is_behind, due_at = await retry(
            lambda: context.database.write(partial(note, now=self._clock.now())),
            self._clock,
            on=(sqlite3.DatabaseError,),
        )
        context.alarm.note(due_at)

    async def _call(
        self, operation: Operation, screen: Screen | None, thread: Thread, target: int | str | None
    ) -> Result:
        bot, chat_id = self._context.bot, self._chat_id
        if operation is Operation.DROP:
            return Result(Verdict.DONE)
        if screen is None and operation is Operation.EDIT:  # it could not be drawn
            return Result(Verdict.NOT_NOW)
        if not operation.is_free:
            self.pace.spend(self._clock.tick())
        if operation in {Operation.DELETE, Operation.STRIP}:
            assert isinstance(target, int)
            result = await api.put_away(bot, chat_id, target, operation)
        elif operation is Operation.EDIT:
            assert screen
            assert target
            result = await api.edit(bot, chat_id, target, screen)
        else:
            assert screen
            result = await self._uploads.send(screen, thread)
        if result.verdict is not Verdict.DONE and not operation.is_free:
            self.pace.refund()
        return result

    async def _fall_silent(self) -> None:
        """Stop writing to a chat that has shut the bot out.

        If the chat has changed during the call, the verdict may be out of date, so the sender tries
        once more.
        """
        self.replies.take_all()
        if not self._changed:
            log.info("Chat %s takes no messages; waiting to hear from it", self._chat_id)
            await self._context.database.write(partial(pending.silence, chat_id=self._chat_id))
