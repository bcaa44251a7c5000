"""When a chat's next call may go."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.delivery.api import Operation
from bot.running.retry import growing_pause
from storage.chats import Kind

_BURST = 4
# A minute, and a little more for calls that reach Telegram closer together than they left.
_WINDOW = 61.2
_PRIVATE_INTERVAL = 1.0
TICKING_PAUSE = 0.6
INTERLUDE = 2.0
_LONGEST_AFTER_A_FAULT = 8.0
_FAULTS_IN_EARNEST = 3


class Urgency(Enum):
    NOW = auto()
    # Only ticks have changed: wait for the player to pause, and leave a call for their roll.
    WHEN_SPARE = auto()


@dataclass(slots=True)
class Pace:
    """A chat's budget holds `burst` calls, and gains one every `interval` seconds."""

    burst: int
    interval: float
    full_at: float = 0.0
    faults: int = 0
    _paused_until: float = 0.0
    _sends_at: float = 0.0
    _retry_at: float = 0.0
    _ticking_until: float | None = None
    _hurry: bool = False

    @classmethod
    def of(cls, kind: Kind, group_calls_per_minute: int) -> "Pace":
        """At 20 a minute, a group may have 4 calls at once and then one in 3.6 s."""
        if not group_calls_per_minute:
            return cls(1, 0.0)
        if kind is Kind.PRIVATE:
            return cls(_BURST, _PRIVATE_INTERVAL)
        burst = max(1, min(_BURST, group_calls_per_minute // 5))
        return cls(burst, _WINDOW / (group_calls_per_minute - burst + 1))

    @property
    def forgettable_at(self) -> float:
        return max(self.full_at, self._sends_at)

    @property
    def paused_until(self) -> float:
        """For calls of every kind."""
        return max(self._paused_until, self._retry_at)

    @property
    def keeps_failing(self) -> bool:
        return self.faults >= _FAULTS_IN_EARNEST

    def ready_at(self, operation: Operation, *, for_reply: bool = False) -> float:
        waits = [self.paused_until]
        if not operation.is_free:
            waits.append(self._holds_at(1))
        if operation is Operation.SEND:
            waits.append(self._sends_at)
        if self._ticking_until is not None and not (operation.is_free or for_reply):
            waits += [self._holds_at(2), self._ticking_until]
        return max(waits)

    def spend(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self.interval

    def refund(self) -> None:
        """Telegram counts no call that it has refused."""
        self.full_at -= self.interval

    def changed(self, urgency: Urgency, now: float) -> None:
        self._hurry |= urgency is Urgency.NOW
        ticking = self.interval and not self._hurry
        self._ticking_until = now + TICKING_PAUSE if ticking else None

    def drawn(self) -> None:
        """The changes so far are all in the message that is about to go."""
        self._hurry, self._ticking_until = False, None

    def retry_now(self) -> None:
        self._retry_at = 0.0

    def failed(self, operation: Operation | None, now: float) -> None:
        """No verdict came. If sends keep failing so, an edit gets the next try."""
        self.faults += 1
        self._retry_at = now + growing_pause(self.faults, _LONGEST_AFTER_A_FAULT)
        if operation is Operation.SEND and self.keeps_failing:
            self._sends_at = self._retry_at + 1

    def flooded(self, operation: Operation | None, until: float) -> None:
        """A send may have to wait for slow mode alone, which leaves edits free."""
        if operation is Operation.SEND:
            self._sends_at = until
        else:
            self._paused_until = until

    def linger(self, now: float) -> None:
        """Let an interlude stand alone for a moment. The budget fills meanwhile."""
        if self.interval:
            self._paused_until = max(self._paused_until, now + INTERLUDE)

    def _holds_at(self, calls: int) -> float:
        """When the budget holds so many calls, or is full."""
        return self.full_at - max(0, self.burst - calls) * self.interval
