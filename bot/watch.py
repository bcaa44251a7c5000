"""Reads our own log for the owner: what needs a person, and which errors have come lately.

A line that needs a person says so with `extra=Concern.….extra`.
"""

import asyncio
import logging
import math
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from bot.clock import Clock
from bot.version import version

_ALERT_EVERY = 3600.0
_RECENT = 24 * 3600.0
_MOST_KEPT, _MOST_SHOWN = 1000, 5
# So many errors within so many seconds are a concern.
_REPEATED, _WITHIN = 5, 600.0


class Concern(Enum):
    LOCKED = auto()
    DISK = auto()
    VANISHED = auto()
    DAMAGED = auto()
    CONFLICT = auto()
    ERRORS = auto()
    CLOCK = auto()

    @property
    def extra(self) -> dict[str, "Concern"]:
        return {"concern": self}


@dataclass(frozen=True, slots=True)
class Vitals:
    version: str
    uptime: float
    errors: dict[str, int]


class Watch(logging.Handler):
    """Raises an alert for a kind of concern, and no other until an hour after that has arrived."""

    def __init__(self, clock: Clock) -> None:
        super().__init__(logging.WARNING)
        self._clock, self._started_at = clock, clock.tick()
        self._errors: deque[tuple[float, str]] = deque(maxlen=_MOST_KEPT)
        self._unexplained: deque[float] = deque(maxlen=_REPEATED)
        self._quiet_until: dict[Concern, float] = {}
        self._alert: Callable[[Concern], object] = lambda _: None

    @contextmanager
    def watching(self, alert: Callable[[Concern, Callable[[], None]], None]) -> Iterator[None]:
        """`alert` runs on the event loop, whichever thread has logged.

        It calls its second argument once the owner has been told.
        """
        soon = asyncio.get_running_loop().call_soon_threadsafe
        self._alert = lambda concern: soon(alert, concern, partial(self._told, concern))
        logging.getLogger("bot").addHandler(self)
        try:
            yield
        finally:
            logging.getLogger("bot").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        now, concern = self._clock.tick(), getattr(record, "concern", None)
        if record.levelno >= logging.ERROR:
            # Only the line's fixed words are kept, since its values could hold anything.
            self._errors.append((now, re.sub("%[a-z]", "…", str(record.msg))[:100]))
            if concern is None:
                self._unexplained.append(now)
                if len(self._unexplained) == _REPEATED and now - self._unexplained[0] < _WITHIN:
                    concern = Concern.ERRORS
        if concern and now >= self._quiet_until.get(concern, now):
            self._quiet_until[concern] = math.inf
            self._alert(concern)

    def _told(self, concern: Concern) -> None:
        self._quiet_until[concern] = self._clock.tick() + _ALERT_EVERY

    def vitals(self) -> Vitals:
        now = self._clock.tick()
        recent = Counter(what for at, what in tuple(self._errors) if now - at < _RECENT)
        return Vitals(version(), now - self._started_at, dict(recent.most_common(_MOST_SHOWN)))
