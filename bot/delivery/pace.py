"""When a chat's next call may go."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.retry import backoff

_BURST = 4
# A minute, and a little more for calls that reach Telegram closer together than they left.
_WINDOW = 61.2
_PRIVATE_INTERVAL = 1.0
TICKING_PAUSE = 0.6
DRAMATIC_PAUSE = 2.0


class Haste(Enum):
    NOW = auto()
    # Only ticks have changed: wait for the player to pause, and leave a call for their roll.
    WHEN_SPARE = auto()


@dataclass(slots=True)
class Pace:
    """A chat's budget holds `burst` calls, and gains one every `interval` seconds."""

    burst: int
    interval: float
    full_at: float = 0.0
    failures: int = 0
    _paused_until: float = 0.0
    _retry_at: float = 0.0
    _ticking_until: float | None = None
    _hurry: bool = False

    @classmethod
    def of(cls, chat_id: int, group_calls_per_minute: int) -> "Pace":
        """At 20 a minute, a group may have 4 calls at once and then one in 3.6 s."""
        if not group_calls_per_minute:
            return cls(1, 0.0)
        if chat_id > 0:
            return cls(_BURST, _PRIVATE_INTERVAL)
        burst = max(1, min(_BURST, group_calls_per_minute // 5))
        return cls(burst, _WINDOW / (group_calls_per_minute - burst + 1))

    def delay(self, now: float, *, reply_waits: bool = False) -> float:
        ready_at = max(self._holds_at(1), self._paused_until, self._retry_at)
        if self._ticking_until is not None and not reply_waits:
            ready_at = max(ready_at, self._holds_at(2), self._ticking_until)
        # Rounding must not leave a sleep that is too short to end.
        return ready_at - now if ready_at - now > 1e-6 else 0.0

    def spend(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self.interval

    def changed(self, haste: Haste, now: float) -> None:
        self._hurry |= haste is Haste.NOW
        ticking = self.interval and not self._hurry
        self._ticking_until = now + TICKING_PAUSE if ticking else None
        self.heard()

    def drawn(self) -> None:
        """The changes so far are all in the message that is about to go."""
        self._hurry, self._ticking_until = False, None

    def heard(self) -> None:
        """News from the chat suggests that a fault is over, so a retry need not wait."""
        self._retry_at = 0.0

    def failed(self, now: float) -> None:
        self.failures += 1
        self._retry_at = now + backoff(self.failures)

    def pause(self, until: float) -> None:
        self._paused_until = until

    def linger(self, now: float) -> None:
        """Let a dramatic result stand alone for a moment. The budget fills meanwhile."""
        if self.interval:
            self.pause(until=now + DRAMATIC_PAUSE)

    def _holds_at(self, calls: int) -> float:
        """When the budget holds so many calls, or is full."""
        return self.full_at - max(0, self.burst - calls) * self.interval
