"""How things stand with Telegram: whether it answers, takes our token, and agrees on the time."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from typing import TypeVar

from telegram.error import Conflict, RetryAfter

from bot.network.complaints import NotServed, complaint
from bot.owner.watch import Alert, Concern
from bot.running.clock import Clock
from bot.running.retry import Errors, pause_asked, retry

log = logging.getLogger(__name__)
T = TypeVar("T")
_REPEAT_COMPLAINT_AFTER = 300.0
_CONFLICT = (
    "Telegram reports a conflict (409): another program uses this token, by polling or through a "
    "webhook. Stop it, or give each its own bot. Still trying."
)
_SKEW_TO_WARN_AT = 120.0


class Contact:
    def __init__(self, clock: Clock, alert: Alert) -> None:
        self._clock, self._alert = clock, alert
        self.reached_at: float | None = None
        self.token_refused = asyncio.Event()
        # When each kind of failure was last logged. A success does not clear this, because two
        # programs that share a token fail and succeed by turns, which would flood the log.
        self._complained_at: dict[type[Exception], float] = {}
        self._complaint_stands = self._is_skewed = False
        self._date: str | None = None

    def note_reply(self, status: int, date: str | None) -> None:
        """Take the time and the token's validity from each answer that the transport gets."""
        if date != self._date and (parsed := parsedate_tz(date)):
            self._date = date
            self._set_clock(mktime_tz(parsed))
        elif date is None:  # a self-hosted server sends none
            self._clock.set(self._clock.host())
        if status == HTTPStatus.OK:
            self.reached_at = self._clock.tick()
        elif status == HTTPStatus.UNAUTHORIZED:
            self.token_refused.set()

    async def keep_trying(self, call: Callable[[], Awaitable[T]], unless: Errors = ()) -> T:
        """Retry a call that the bot cannot do without, and tell the log what is in the way.

        Every `Exception` is retried, because the library's parsers raise all kinds of errors for an
        answer of the wrong shape.
        """
        result = await retry(
            call, self._clock, on=(Exception,), unless=unless, longest=8, tell=self._complain
        )
        if self._complaint_stands:
            self._complaint_stands = False
            log.info("Telegram answers again")
        return result

    def note_conflict(self) -> None:
        self._complain(Conflict("the webhook was changed"))

    def _set_clock(self, telegrams: float) -> None:
        self._clock.set(telegrams)
        ahead = self._clock.host() - telegrams
        was_skewed, self._is_skewed = self._is_skewed, abs(ahead) > _SKEW_TO_WARN_AT
        if self._is_skewed and not was_skewed:
            log.warning(
                "This machine's clock is %d minutes %s Telegram's. The bot goes by Telegram's, but "
                "the log's times are off: turn on time synchronisation.",
                round(abs(ahead) / 60),
                "ahead of" if ahead > 0 else "behind",
            )
            self._alert(Concern.CLOCK)

    def _complain(self, error: Exception) -> None:
        if isinstance(error, RetryAfter):
            log.warning("Telegram asks for a pause of %d s", pause_asked(error))
            return
        kind = type(error) if isinstance(error, Conflict | NotServed) else Exception
        now = self._clock.tick()
        said_lately = now - self._complained_at.get(kind, -math.inf) < _REPEAT_COMPLAINT_AFTER
        if said_lately or self.token_refused.is_set():
            return
        self._complained_at[kind], self._complaint_stands = now, True
        if kind is Conflict:
            log.error(_CONFLICT)
            self._alert(Concern.CONFLICT)
        else:
            log.warning("%s Still trying.", complaint(error))
