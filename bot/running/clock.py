"""Time, passed in so that tests never wait for it."""

import asyncio
import math
import time
from contextlib import suppress

# The clock is not corrected by this many seconds or fewer, because Telegram's `Date` header is in
# whole seconds and takes a moment to arrive.
_NEGLIGIBLE = 5.0


class Clock:
    """Runs steadily from the time that it was last told, whatever is done to the host's clock."""

    def __init__(self) -> None:
        self._at_tick_zero = self.host() - self.tick()

    def now(self) -> float:
        """Unix time: Telegram's once an answer has shown it, and the host's until then."""
        return self._at_tick_zero + self.tick()

    def set(self, now: float) -> None:
        if abs(now - self.now()) > _NEGLIGIBLE:
            self._at_tick_zero = now - self.tick()

    def host(self) -> float:
        return time.time()

    def tick(self) -> float:
        """Seconds that never jump, for pacing."""
        return time.monotonic()

    async def sleep(self, seconds: float, until: asyncio.Event | None = None) -> None:
        """Wait that long, which may be for ever, or until the event is set."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None if seconds == math.inf else seconds):
                await (until or asyncio.Event()).wait()
