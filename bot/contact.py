"""How things stand with Telegram: when it last answered, and whether it takes our token."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

from telegram.error import Conflict, TelegramError

from bot.clock import Clock, backoff

log = logging.getLogger(__name__)
T = TypeVar("T")
_REPEAT_COMPLAINT_AFTER = 300.0


class Contact:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.reached_at: float | None = None
        self.token_refused = asyncio.Event()

    def hear(self, status: int) -> None:
        """The transport reports each reply's status."""
        if status == HTTPStatus.OK:
            self.reached_at = self._clock.tick()
        elif status == HTTPStatus.UNAUTHORIZED:
            self.token_refused.set()

    async def persist(
        self, call: Callable[[], Awaitable[T]], unless: tuple[type[Exception], ...] = ()
    ) -> T:
        """Make a call until it succeeds, and tell the log in plain words what is in the way."""
        failures, complained_at = 0, None
        while True:
            try:
                result = await call()
            except unless:
                raise
            except TelegramError as error:
                now, failures = self._clock.tick(), failures + 1
                overdue = complained_at is None or now - complained_at >= _REPEAT_COMPLAINT_AFTER
                if overdue and not self.token_refused.is_set():
                    complained_at = now
                    _complain(error)
                await self._clock.sleep(backoff(failures, longest=10))
            else:
                if failures:
                    log.info("Telegram answers again")
                return result


def _complain(error: TelegramError) -> None:
    if isinstance(error, Conflict):
        log.error(
            "Telegram reports a conflict (409): another program uses this token, by polling or "
            "through a webhook. Stop it, or give each its own bot. Still trying."
        )
    else:
        log.warning(
            "Cannot reach Telegram (%s). Still trying. If Telegram is blocked where the bot runs, "
            "set TELEGRAM_PROXY.",
            error.message,
        )
