import asyncio
import math
from datetime import UTC, datetime

from bot.running.clock import Clock

OPENING_NIGHT = datetime(2030, 3, 15, 18, tzinfo=UTC).timestamp()


class TestClock(Clock):
    """Stands still until it is moved, and knows who is asleep on it."""

    __test__ = False

    def __init__(self):
        self._elapsed = 0.0
        self._sleepers = {}
        self.host_is_fast_by = 0
        super().__init__()

    def true_time(self):
        return OPENING_NIGHT + self._elapsed

    def host(self):
        return self.true_time() + self.host_is_fast_by

    def tick(self):
        return self._elapsed

    async def sleep(self, seconds, until=None):
        task, event = asyncio.current_task(), until or asyncio.Event()
        if seconds <= 0:
            return
        # A microsecond more, as with a real clock: rounding must not wake anybody early.
        self._sleepers[task] = (self._elapsed + seconds + 1e-6, event)
        try:
            await event.wait()
        finally:
            del self._sleepers[task]

    def is_asleep(self, task):
        return task in self._sleepers and not self._sleepers[task][1].is_set()

    @property
    def sleepers(self):
        return [task for task in self._sleepers if self.is_asleep(task)]

    @property
    def next_waking(self):
        return min((at for at, _ in self._sleepers.values()), default=math.inf)

    def move_to(self, tick):
        self._elapsed = max(self._elapsed, tick)
        for at, event in self._sleepers.values():
            if at <= self._elapsed:
                event.set()
