"""What the owner wants to know: the concerns that need a person, and the errors of the last day."""

import asyncio
import logging
import re
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from bot.running.clock import Clock
from bot.running.version import version
from bot.solver import Supervisor

_RECENT = 24 * 3600.0
_MOST_KEPT, _MOST_SHOWN = 1000, 5
# This many errors within this many seconds bring an alert.
_REPEATED, _WITHIN = 5, 600.0


class Concern(Enum):
    LOCKED = auto()
    DISK = auto()
    VANISHED = auto()
    DAMAGED = auto()
    CONFLICT = auto()
    ERRORS = auto()
    CLOCK = auto()
    SOLVER = auto()


Alert = Callable[[Concern], None]


@dataclass(frozen=True, slots=True)
class Vitals:
    version: str
    uptime: float
    errors: dict[str, int]
    solver_is_out_of_order: bool


class Watch(logging.Handler):
    """Counts the errors in our own log, and raises an alert when they keep coming."""

    def __init__(self, clock: Clock, alert: Alert, solver: Supervisor) -> None:
        super().__init__(logging.ERROR)
        self._solver = solver
        self._clock, self._started_at, self._alert = clock, clock.tick(), alert
        self._errors: deque[tuple[float, str]] = deque(maxlen=_MOST_KEPT)
        self._loop = asyncio.get_running_loop()

    @contextmanager
    def watching(self) -> Iterator[None]:
        logging.getLogger("bot").addHandler(self)
        try:
            yield
        finally:
            logging.getLogger("bot").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        now = self._clock.tick()
        # Only the line's fixed words are kept, since its values could hold anything.
        self._errors.append((now, re.sub("%[a-z]", "…", str(record.msg))[:100]))
        if len(self._errors) >= _REPEATED and now - self._errors[-_REPEATED][0] < _WITHIN:
            self._loop.call_soon_threadsafe(self._alert, Concern.ERRORS)

    def vitals(self) -> Vitals:
        now = self._clock.tick()
        recent = Counter(what for at, what in tuple(self._errors) if now - at < _RECENT)
        errors = dict(recent.most_common(_MOST_SHOWN))
        return Vitals(version(), now - self._started_at, errors, self._solver.is_out_of_order)
