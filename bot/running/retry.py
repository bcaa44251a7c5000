"""The one loop that tries something again."""

import math
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import TypeVar

from telegram.error import RetryAfter, TelegramError, TimedOut

from bot.running.clock import Clock

T = TypeVar("T")
Errors = tuple[type[Exception], ...]


class Unconfirmed(TimedOut):
    """The call was made, and Telegram's answer did not come. So it may have taken effect."""


async def retry(
    call: Callable[[], Awaitable[T]],
    clock: Clock,
    *,
    on: Errors = (TelegramError,),
    unless: Errors = (),
    attempts: float = math.inf,
    longest: float = 30.0,
    tell: Callable[[Exception], None] | None = None,
) -> T:
    """Run `call` until it succeeds or the attempts run out.

    The errors in `on` are retried, except those in `unless`, and `tell` is called with each. The
    pause between attempts grows up to `longest` seconds, or is as long as Telegram asks.
    """
    failures = 0
    while True:
        try:
            return await call()
        except unless:
            raise
        except on as error:
            failures += 1
            if failures >= attempts:
                raise
            if tell:
                tell(error)
            asked = pause_asked(error) if isinstance(error, RetryAfter) else 0.0
            await clock.sleep(max(asked, growing_pause(failures, longest)))


def growing_pause(failures: int, longest: float = 30.0) -> float:
    """The pause after this many failures in a row: half a second, then doubling."""
    return min(longest, 0.25 * 2.0 ** min(failures, 16))


def pause_asked(flood: RetryAfter) -> float:
    assert isinstance(flood.retry_after, timedelta), "the transport has set PTB_TIMEDELTA"
    return flood.retry_after.total_seconds()
