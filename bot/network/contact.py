"""How things stand with Telegram: when it last answered, and whether it takes our token."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

from telegram.error import Conflict

from bot.clock import Clock
from bot.retry import Errors, retry

log = logging.getLogger(__name__)
T = TypeVar("T")
_REPEAT_COMPLAINT_AFTER = 300.0
_CONFLICT = (
    "Telegram reports a conflict (409): another program uses this token, by polling or through a "
    "webhook. Stop it, or give each its own bot. Still trying."
)
_UNREACHABLE = (
    "Cannot reach Telegram (%s). Still trying. If Telegram is blocked where the bot runs, set "
    "TELEGRAM_PROXY."
)


class Contact:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.reached_at: float | None = None
        self.is_up = True  # False while a call that the bot cannot do without keeps failing
        self.token_refused = asyncio.Event()
        # Kept between calls, since two programs that share a token fail and succeed by turns.
        self._complained_at = {_CONFLICT: -math.inf, _UNREACHABLE: -math.inf}
        self._complaint_stands = False

    def hear(self, status: int) -> None:
        """The transport reports each reply's status."""
        if status == HTTPStatus.OK:
            self.reached_at, self.is_up = self._clock.tick(), True
        elif status == HTTPStatus.UNAUTHORIZED:
            self.token_refused.set()

    async def keep_trying(self, call: Callable[[], Awaitable[T]], unless: Errors = ()) -> T:
        """Retry a call that the bot cannot do without, and tell the log what is in the way."""
        result = await retry(call, self._clock, unless=unless, longest=10, tell=self._complain)
        if self._complaint_stands:
            self._complaint_stands = False
            log.info("Telegram answers again")
        return result

    def _complain(self, error: Exception) -> None:
        self.is_up = False
        complaint = _CONFLICT if isinstance(error, Conflict) else _UNREACHABLE
        now = self._clock.tick()
        said_lately = now - self._complained_at[complaint] < _REPEAT_COMPLAINT_AFTER
        if said_lately or self.token_refused.is_set():
            return
        self._complained_at[complaint], self._complaint_stands = now, True
        if complaint is _CONFLICT:
            log.error(_CONFLICT)
        else:
            log.warning(_UNREACHABLE, error)
