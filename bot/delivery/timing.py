"""When a chat's next call may go: its budget, a pause after a failure, a player still ticking."""

from enum import Enum, auto

from bot.clock import backoff
from bot.delivery.pace import Bucket

TICKING_PAUSE = 0.6


class Haste(Enum):
    NOW = auto()
    # Only ticks have changed: wait for the player to pause, and leave a call for their roll.
    WHEN_SPARE = auto()


class Timing:
    def __init__(self, bucket: Bucket) -> None:
        self._bucket = bucket
        self._hurry = False
        self._ticking_until: float | None = None
        self._flooded_until = 0.0
        self._retry_at = 0.0
        self.failures = 0

    def delay(self, now: float, *, reply_waits: bool) -> float:
        delay = max(self._bucket.wait(now), self._flooded_until - now, self._retry_at - now)
        if self._ticking_until is not None and not reply_waits:
            delay = max(delay, self._bucket.wait(now, 2), self._ticking_until - now)
        return delay if delay > 1e-6 else 0.0  # rounding must not leave a sleep too short to end

    def changed(self, haste: Haste, now: float) -> None:
        self._hurry |= haste is Haste.NOW
        pause = TICKING_PAUSE if self._bucket.interval else 0.0
        self._ticking_until = None if self._hurry else now + pause
        self.heard()

    def heard(self) -> None:
        """News from the chat suggests that a fault is over. A flood wait stands all the same."""
        self._retry_at = 0.0

    def looked(self) -> None:
        """The changes so far are in the picture that is being drawn."""
        self._hurry, self._ticking_until = False, None

    def spend(self, now: float) -> None:
        self._bucket.spend(now)

    def succeeded(self) -> None:
        self.failures = 0

    def failed(self, now: float) -> None:
        self.failures += 1
        self._retry_at = now + backoff(self.failures)

    def flooded(self, until: float) -> None:
        self._flooded_until = until
