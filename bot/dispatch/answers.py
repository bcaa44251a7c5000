"""Answering taps. Answers cost no flood budget, so they wait for nothing."""

import asyncio
import logging
from functools import partial

from telegram import Bot
from telegram.error import BadRequest, TelegramError

from bot.clock import Clock
from bot.retry import retry
from bot.screens.widths import fits_toast
from bot.tasks import Tasks

log = logging.getLogger(__name__)
# Telegram takes an answer for about 15 s, and the pauses between these add up to half of that.
_ATTEMPTS = 5
_MOST_UNDER_WAY = 200


class Answers:
    def __init__(self, bot: Bot, clock: Clock, tasks: Tasks) -> None:
        self._bot, self._clock, self._tasks = bot, clock, tasks
        self._under_way = 0
        self._one_done = asyncio.Event()

    def give(self, query_id: str, words: str, *, alert: bool = False) -> None:
        """A toast is one line, so words that need more are shown as an alert."""
        self._tasks.spawn(self._give(query_id, words, alert or not fits_toast(words)))

    async def wait_for_room(self) -> None:
        """Wait while answers pile up, so that a rush of taps queues at Telegram and not here."""
        while self._under_way >= _MOST_UNDER_WAY:
            self._one_done.clear()
            await self._one_done.wait()

    async def _give(self, query_id: str, words: str, alert: bool) -> None:
        call = partial(self._call, query_id, words, alert)
        try:
            await retry(call, self._clock, unless=(BadRequest,), attempts=_ATTEMPTS)
        except BadRequest as error:  # too late, or answered by an attempt that seemed to fail
            log.debug("A tap could not be answered: %s", error)
        except TelegramError as error:
            log.warning("A tap went unanswered: %s", error)

    async def _call(self, query_id: str, words: str, alert: bool) -> None:
        self._under_way += 1
        try:
            await self._bot.answer_callback_query(query_id, words, show_alert=alert or None)
        finally:
            self._under_way -= 1
            self._one_done.set()
