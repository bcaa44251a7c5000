"""Each chat's sender: wait for the pace, choose what goes next, deliver it, and note that."""

import asyncio
import logging
import sqlite3
from collections import OrderedDict
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial

from telegram import Bot
from telegram.error import ChatMigrated, RetryAfter, TelegramError

from bot.clock import Alarm, Clock
from bot.delivery import api, pending, photos
from bot.delivery.api import Outcome, Verdict
from bot.delivery.pace import Haste, Pace
from bot.delivery.pending import PendingMessage
from bot.delivery.replies import Replies, Reply
from bot.retry import backoff, pause_asked
from bot.screens.screen import Screen
from bot.tasks import Tasks
from storage import chats, messages, upgrades
from storage.database import Database
from storage.messages import Subject

log = logging.getLogger(__name__)
# A new message that Telegram refuses is tried as it is, then plain, and then without its buttons.
_PLAIN, _PLAINEST = 2, 4
_MOST_REFUSALS = 10


@dataclass(slots=True)
class Delivery:
    """Runs a sender for each chat that is owed something, so that no chat waits for another."""

    bot: Bot
    database: Database
    clock: Clock
    alarm: Alarm
    tasks: Tasks
    group_calls_per_minute: int
    _senders: dict[int, "Sender"] = field(default_factory=dict)
    # A chat's pace outlives its sender, until its budget is full again.
    _resting: OrderedDict[int, Pace] = field(default_factory=OrderedDict)

    async def catch_up(self) -> None:
        """After a start, redraw exactly what is behind."""
        for chat_id in await self.database.read(messages.chats_behind):
            self.wake(chat_id)

    def wake(self, chat_id: int, haste: Haste = Haste.NOW) -> None:
        """The chat's saved state has changed."""
        self._sender(chat_id).wake(haste)

    def reply(self, chat_id: int, reply: Reply) -> None:
        self._sender(chat_id).take(reply)

    def drop_replies_naming(self, chat_id: int, names: Collection[str]) -> None:
        if sender := self._senders.get(chat_id):
            sender.drop_replies_naming(names)

    async def follow(self, old_id: int, new_id: int) -> None:
        """Telegram has refused a call, since the group has become a supergroup."""
        log.info("Chat %d is now the supergroup %d", old_id, new_id)
        try:
            await self.database.write(partial(upgrades.upgrade, old_id=old_id, new_id=new_id))
        finally:  # a write that reports failure may still have taken effect
            self.wake(new_id)

    def wind_down(self) -> None:
        """Finish what needs no waiting. The rest is in the database for the next start."""
        for sender in self._senders.values():
            sender.wind_down()

    def _sender(self, chat_id: int) -> "Sender":
        if chat_id not in self._senders:
            pace = self._resting.pop(chat_id, None) or Pace.of(chat_id, self.group_calls_per_minute)
            self._senders[chat_id] = Sender(self, chat_id, pace)
            self.tasks.spawn(self._run(chat_id, pace))
        return self._senders[chat_id]

    async def _run(self, chat_id: int, pace: Pace) -> None:
        try:
            await self._senders[chat_id].run()
        finally:
            del self._senders[chat_id]
            self._resting[chat_id] = pace
            while self._resting and next(iter(self._resting.values())).full_at <= self.clock.tick():
                self._resting.popitem(last=False)


class Sender:
    def __init__(self, delivery: Delivery, chat_id: int, pace: Pace) -> None:
        self._delivery, self._chat_id, self._pace = delivery, chat_id, pace
        self._bot, self._database, self._clock = delivery.bot, delivery.database, delivery.clock
        self._replies, self._replied_last = Replies(), False
        self._refusals = 0  # of the message that is to be sent next, for reasons unknown to us
        self._owed = False  # as the database last said
        self._changed = False  # since it said so
        # A delivery whose note failed. Until that is saved, another look would send it again.
        self._unsaved: tuple[PendingMessage, Outcome] | None = None
        self._woken, self._winding_down = asyncio.Event(), False

    def wake(self, haste: Haste) -> None:
        self._changed = True
        self._pace.changed(haste, self._clock.tick())
        self._woken.set()

    def take(self, reply: Reply) -> None:
        self._replies.add(reply, self._clock.tick())
        self._pace.heard()
        self._woken.set()

    def drop_replies_naming(self, names: Collection[str]) -> None:
        self._replies.drop_naming(names)

    def wind_down(self) -> None:
        self._winding_down = True
        self._woken.set()

    async def run(self) -> None:
        while self._owed or self._changed or self._replies:
            self._woken.clear()
            delay = self._pace.delay(self._clock.tick(), reply_waits=bool(self._replies))
            if not delay:
                await self._attempt()
            elif self._winding_down:
                return
            else:
                await self._clock.sleep(delay, until=self._woken)

    async def _attempt(self) -> None:
        try:
            await self._deliver_next()
        except RetryAfter as flood:
            seconds = pause_asked(flood)
            log.warning("Chat %d: Telegram asks for a pause of %d s", self._chat_id, seconds)
            self._pace.pause(until=self._clock.tick() + seconds)
        except Exception as error:
            if not self._pace.failures:
                a_bug = not isinstance(error, TelegramError | sqlite3.Error)
                log.warning("Chat %d: will try again: %s", self._chat_id, error, exc_info=a_bug)
            self._pace.failed(self._clock.tick())
        else:
            self._pace.failures = 0
            return
        self._replies.drop_stale(self._clock.tick())

    async def _deliver_next(self) -> None:
        try:
            owed = await self._look()
        except sqlite3.Error:
            if not self._replies:
                raise
            owed = None  # trouble with the database holds up no reply
        try:
            if self._replies and self._reply_goes_before(owed):
                await self._reply(self._replies.first())
            elif owed:
                await self._show(owed)
        except ChatMigrated as moved:
            await self._follow(moved.new_chat_id)

    async def _look(self) -> PendingMessage | None:
        self._pace.drawn()
        if self._unsaved:
            await self._note(*self._unsaved)
        if not self._owed and not self._changed:
            return None
        self._owed, self._changed = True, False
        look = partial(pending.next_message, chat_id=self._chat_id, now=self._clock.now())
        # It only reads, but `write` lets many chats share one trip to the database's thread.
        owed = await self._database.write(look)
        self._owed = owed is not None
        return owed

    def _reply_goes_before(self, owed: PendingMessage | None) -> bool:
        """The board goes first. Once a reply has waited long, the two take turns."""
        if owed is None or not owed.is_awaited:
            return True
        return not self._replied_last and self._replies.overdue(self._clock.tick())

    async def _show(self, owed: PendingMessage) -> None:
        bot, chat_id, message = self._bot, self._chat_id, owed.message
        outcome = Outcome(Verdict.DONE)
        if owed.screen:
            self._spend(on_reply=False)
            screen = _plainer(owed.screen, self._refusals, keep_buttons=not message.final)
            outcome = await api.show(
                bot, chat_id, screen, thread=owed.thread, edits=message.message_id
            )
            if owed.screen.dramatic:
                self._pace.linger(self._clock.tick())
        elif message.message_id and not owed.is_awaited:
            if not (delete := message.subject is Subject.MOVED):
                self._spend(on_reply=False)
            outcome = await api.put_away(bot, chat_id, message.message_id, delete=delete)
        refused = outcome.verdict is Verdict.REJECTED and message.message_id is None
        self._refusals = self._refusals + 1 if refused else 0
        if outcome.verdict is Verdict.SILENCED or self._refusals >= _MOST_REFUSALS:
            await self._fall_silent()
            return
        if refused and not (owed.holds_up_others and self._refusals > _PLAINEST):
            self._pace.pause(until=self._clock.tick() + backoff(self._refusals))
            return
        self._refusals = 0
        await self._note(owed, outcome)
        if outcome.sent and (copy := await self._look()) and copy.message.subject is Subject.MOVED:
            await self._show(copy)  # deleting costs no budget, so it need not wait for any

    def _spend(self, *, on_reply: bool) -> None:
        self._pace.spend(self._clock.tick())
        self._replied_last = on_reply

    async def _note(self, shown: PendingMessage, outcome: Outcome) -> None:
        now = self._clock.now()
        self._unsaved, self._changed = (shown, outcome), False
        self._owed, due_at = await self._database.write(
            lambda db: pending.note(db, self._chat_id, shown, outcome, now)
        )
        self._unsaved = None
        self._delivery.alarm.note(due_at)

    async def _reply(self, reply: Reply) -> None:
        self._spend(on_reply=True)
        bot, screen = self._bot, reply.screen
        send = partial(api.show, bot, self._chat_id, screen, thread=reply.thread, edits=reply.edits)
        if screen.photo and screen.stock:
            outcome = await photos.send_stock(screen.photo, send, self._database, bot.id)
        else:
            outcome = await send()
        self._replies.remove(reply)
        if outcome.verdict is Verdict.SILENCED:
            await self._fall_silent()
        elif instead := reply.after(outcome.verdict):
            self.take(instead)

    async def _fall_silent(self) -> None:
        """Stop trying, unless news has come from the chat and the refusal may be out of date."""
        self._replies.take_all()
        if not self._changed:
            log.info("Chat %d takes no messages; waiting to hear from it", self._chat_id)
            await self._database.write(partial(chats.silence, telegram_id=self._chat_id))

    async def _follow(self, new_id: int) -> None:
        for reply in self._replies.take_all():
            if reply.edits is None:  # the old group's messages stay behind
                self._delivery.reply(new_id, reply)
        await self._delivery.follow(self._chat_id, new_id)


def _plainer(screen: Screen, refusals: int, *, keep_buttons: bool) -> Screen:
    if refusals < _PLAIN:
        return screen
    return (
        screen.plain() if keep_buttons or refusals < _PLAINEST else replace(screen.plain(), rows=())
    )
