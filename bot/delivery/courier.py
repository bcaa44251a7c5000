"""One chat's worker: wait for budget, choose what goes next, deliver it, save that it is shown."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, auto
from functools import partial

from telegram import Bot
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from bot.clock import Alarm, Clock, backoff
from bot.delivery import calls, errands, pictures
from bot.delivery.calls import Verdict
from bot.delivery.errands import Note, Silenced
from bot.delivery.pace import Bucket
from bot.delivery.pictures import Picture
from bot.delivery.replies import Replies, Reply
from storage import chats, games, upgrades
from storage.database import Database

log = logging.getLogger(__name__)
TICKING_PAUSE = 0.6


class Haste(Enum):
    NOW = auto()
    # Only ticks have changed: wait for the player to pause, and leave a call for their roll.
    WHEN_SPARE = auto()


@dataclass(frozen=True, slots=True)
class Post:
    """What all couriers share. `think` is how long a computer's board stays up before it moves."""

    bot: Bot
    database: Database
    clock: Clock
    alarm: Alarm
    think: float


class Courier:
    def __init__(
        self, post: Post, chat_id: int, bucket: Bucket, forward: Callable[[int, list[Reply]], None]
    ) -> None:
        self._post, self._chat_id, self._bucket, self._forward = post, chat_id, bucket, forward
        self._clock = post.clock
        self._replies = Replies()
        self._changed = asyncio.Event()
        self._behind = False  # the database may hold a message that is owed
        self._woken = False  # there has been news since the last look at it
        self._hurry = False
        self._ticking_until: float | None = None
        self._paused_until = 0.0
        self._failures = 0
        self._replied_last = False
        self._winding_down = False
        # A delivered picture whose saving failed. Until it is saved, another look would resend it.
        self._unsaved: tuple[Picture, Note] | None = None

    def wake(self, haste: Haste) -> None:
        self._hurry |= haste is Haste.NOW
        pause = TICKING_PAUSE if self._bucket.interval else 0.0
        self._ticking_until = None if self._hurry else self._clock.tick() + pause
        self._behind = self._woken = True
        self._changed.set()

    def take(self, reply: Reply) -> None:
        self._replies.add(reply, self._clock.tick())
        self._changed.set()

    def wind_down(self) -> None:
        self._winding_down = True
        self._changed.set()

    async def run(self) -> None:
        while self._behind or self._replies or self._unsaved:
            self._changed.clear()
            if (delay := self._delay()) <= 0:
                await self._attempt()
            elif self._winding_down:
                return
            else:
                await self._clock.sleep(delay, until=self._changed)

    def _delay(self) -> float:
        now = self._clock.tick()
        delay = max(self._bucket.wait(now), self._paused_until - now - 1e-6)
        if self._ticking_until is not None and not self._replies:
            delay = max(delay, self._bucket.wait(now, 2), self._ticking_until - now - 1e-6)
        return delay

    async def _attempt(self) -> None:
        try:
            await self._deliver_next()
            self._failures = 0
        except RetryAfter as flood:
            wait = flood.retry_after
            seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
            log.warning("Chat %d: Telegram asks for a pause of %d s", self._chat_id, seconds)
            self._pause(seconds)
        except Exception as error:
            self._failures += 1
            if self._failures == 1:
                expected = isinstance(error, TelegramError | sqlite3.Error)
                log.warning(
                    "Chat %d: will try again: %s", self._chat_id, error, exc_info=not expected
                )
            self._pause(backoff(self._failures))

    def _pause(self, seconds: float) -> None:
        now = self._clock.tick()
        self._paused_until = now + seconds
        self._behind = True
        self._replies.drop_stale(now)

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
            await self._fall_silent(silence.note)

    async def _look(self) -> Picture | None:
        """The picture that is owed next. Trouble with the database holds up no reply."""
        try:
            if self._unsaved:
                await self._save(*self._unsaved)
            self._woken = False
            if not self._behind:
                return None
            self._hurry, self._ticking_until = False, None
            look = partial(pictures.next_picture, chat_id=self._chat_id, now=self._clock.now())
            picture = await self._post.database.read(look)
        except sqlite3.Error:
            if self._replies:
                return None
            raise
        self._behind = self._woken or picture is not None
        return picture

    def _reply_goes_before(self, picture: Picture | None) -> bool:
        """The board comes first, but a reply that has waited long takes every other call."""
        if picture is None or not picture.is_awaited:
            return True
        return not self._replied_last and self._replies.overdue(self._clock.tick())

    async def _show(self, picture: Picture) -> None:
        self._spend(on_reply=False)
        self._unsaved = picture, await errands.show(self._post.bot, self._chat_id, picture)
        await self._save(*self._unsaved)

    async def _save(self, picture: Picture, note: Note) -> None:
        chat_id = self._chat_id
        due_at = self._clock.now() + self._post.think if picture.computer_to_move else None

        def save(db: sqlite3.Connection) -> bool:
            chat = chats.find(db, chat_id)
            if chat and chat.telegram_id == chat_id:  # not upgraded or erased meanwhile
                note(db)
                if due_at is not None:
                    games.start_timer(db, picture.message.id, due_at)
            return bool(pictures.owed(db, chat_id)[1])

        self._woken = False
        still_behind = await self._post.database.write(save)
        self._unsaved, self._behind = None, still_behind or self._woken
        self._post.alarm.note(due_at)

    async def _reply(self, reply: Reply) -> None:
        bot, chat_id = self._post.bot, self._chat_id
        self._spend(on_reply=True)
        try:
            if reply.edits is None:
                await calls.send(bot, chat_id, reply.thread_id, reply.screen)
            else:
                await calls.edit(bot, chat_id, reply.edits, reply.screen)
        except (BadRequest, Forbidden) as error:
            verdict = calls.verdict(error)
            if verdict is Verdict.SILENCED:
                raise Silenced from None
            if verdict is Verdict.REJECTED:
                log.warning("Chat %d: Telegram refused a reply: %s", chat_id, error)
        self._replies.remove(reply)

    def _spend(self, *, on_reply: bool) -> None:
        self._bucket.spend(self._clock.tick())
        self._replied_last = on_reply

    async def _follow(self, new_id: int) -> None:
        log.info("Chat %d is now the supergroup %d", self._chat_id, new_id)
        try:
            upgrade = partial(upgrades.upgrade, old_id=self._chat_id, new_id=new_id)
            await self._post.database.write(upgrade)
        finally:
            self._forward(new_id, [r for r in self._replies.take_all() if r.edits is None])

    async def _fall_silent(self, note: Note | None) -> None:
        self._replies.take_all()
        if self._woken:  # something came from the chat meanwhile, so this may be old news
            return
        log.info("Chat %d takes no messages; waiting to hear from it", self._chat_id)

        def silence(db: sqlite3.Connection) -> None:
            if note:
                note(db)
            chats.silence(db, self._chat_id)

        await self._post.database.write(silence)
