"""When a chat's next call may go."""

from dataclasses import dataclass, field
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
    # Only the picker's ticks have changed. The edit waits until the player pauses, and until the
    # budget would still hold a call for their roll.
    WHEN_SPARE = auto()


@dataclass(slots=True, weakref_slot=True)
class Budget:
    """A flood limit: it holds `burst` calls, and gains one every `interval` seconds."""

    burst: int
    interval: float
    full_at: float = 0.0
    paused_until: float = 0.0  # the end of a pause that Telegram has asked for with a 429
    # The paces of the senders that are waiting for a call, in order of arrival. A sender goes only
    # when the budget also holds a call for each sender ahead of it.
    queue: list["Pace"] = field(default_factory=list)

    @classmethod
    def of(cls, kind: Kind, group_calls_per_minute: int) -> "Budget":
        """At 20 a minute, a group may have 4 calls at once and then one in 3.6 s."""
        if not group_calls_per_minute:
            return cls(1, 0.0)
        if kind is Kind.PRIVATE:
            return cls(_BURST, _PRIVATE_INTERVAL)
        burst = max(1, min(_BURST, group_calls_per_minute // 5))
        return cls(burst, _WINDOW / (group_calls_per_minute - burst + 1))

    def holds_at(self, calls: int) -> float:
        """The time at which the budget will hold this many calls, or be full if that is sooner."""
        return self.full_at - max(0, self.burst - calls) * self.interval


@dataclass(slots=True, eq=False)
class Pace:
    """One sender's pace. The senders of the cards and the board in one chat share a budget."""

    budget: Budget
    faults: int = 0
    _lingers_until: float = 0.0
    _sends_at: float = 0.0
    _retry_at: float = 0.0
    _ticking_until: float | None = None
    _hurry: bool = False

    @property
    def forgettable_at(self) -> float:
        return max(self.budget.full_at, self._sends_at)

    @property
    def paused_until(self) -> float:
        """The time before which no call of any kind may go."""
        return max(self.budget.paused_until, self._lingers_until, self._retry_at)

    @property
    def keeps_failing(self) -> bool:
        return self.faults >= _FAULTS_IN_EARNEST

    def ready_at(self, operation: Operation, *, for_reply: bool = False) -> float:
        waits, queue = [self.paused_until], self.budget.queue
        ahead = queue.index(self) if self in queue else len(queue)
        if not operation.is_free:
            waits.append(self.budget.holds_at(ahead + 1))
        if operation is Operation.SEND:
            waits.append(self._sends_at)
        if self._ticking_until is not None and not (operation.is_free or for_reply):
            waits += [self.budget.holds_at(2), self._ticking_until]
        return max(waits)

    def share(self, budget: Budget) -> None:
        if budget is not self.budget and self in self.budget.queue:
            self.leave_queue()
            budget.queue.append(self)
        self.budget = budget

    def leave_queue(self) -> None:
        if self in self.budget.queue:
            self.budget.queue.remove(self)

    def spend(self, now: float) -> None:
        self.leave_queue()
        self.budget.full_at = max(self.budget.full_at, now) + self.budget.interval

    def refund(self) -> None:
        """Give a call back to the budget, since Telegram does not count a rejected one."""
        self.budget.full_at -= self.budget.interval

    def changed(self, urgency: Urgency, now: float) -> None:
        if self not in self.budget.queue:
            self.budget.queue.append(self)
        self._hurry |= urgency is Urgency.NOW
        ticking = self.budget.interval and not self._hurry
        self._ticking_until = now + TICKING_PAUSE if ticking else None

    def drawn(self) -> None:
        """The changes so far are all in the message that is about to go."""
        self._hurry, self._ticking_until = False, None

    def retry_now(self) -> None:
        self._retry_at = 0.0

    def failed(self, operation: Operation | None, now: float) -> None:
        """Pause after a call that got no answer.

        If sends keep failing, an edit gets the next try.
        """
        self.faults += 1
        self._retry_at = now + growing_pause(self.faults, _LONGEST_AFTER_A_FAULT)
        if operation is Operation.SEND and self.keeps_failing:
            self._sends_at = self._retry_at + 1

    def flooded(self, operation: Operation | None, until: float) -> None:
        """Pause after a 429. One for a send may come from slow mode, so it leaves edits free."""
        if operation is Operation.SEND:
            self._sends_at = until
        else:
            self.budget.paused_until = until

    def linger(self, now: float) -> None:
        """Let an interlude stand alone for a moment. The budget fills meanwhile."""
        if self.budget.interval:
            self._lingers_until = now + INTERLUDE
