"""How often a chat may be written to."""

from collections.abc import Container
from dataclasses import dataclass

_BURST = 4
# A minute, and a little more for calls that reach Telegram closer together than they left.
_WINDOW = 61.2
_PRIVATE_INTERVAL = 1.0


@dataclass(slots=True)
class Bucket:
    """Holds `size` calls and gains one every `interval` seconds."""

    size: int
    interval: float
    full_at: float = 0.0

    def wait(self, now: float, calls: int = 1) -> float:
        """Seconds until it holds so many calls, or is full."""
        wait = self.full_at - max(0, self.size - calls) * self.interval - now
        return wait if wait > 1e-6 else 0.0  # rounding must not leave a sleep too short to end

    def spend(self, now: float) -> None:
        self.full_at = max(self.full_at, now) + self.interval


class Budgets:
    """A bucket for each chat that has spent from it lately. At 20 a minute: 4, and one in 3.6 s."""

    def __init__(self, group_calls_per_minute: int) -> None:
        self._limit = group_calls_per_minute
        self._buckets: dict[int, Bucket] = {}
        self._sweep_at = 64

    def of(self, chat_id: int, now: float, in_use: Container[int]) -> Bucket:
        if len(self._buckets) >= self._sweep_at:  # a full bucket is as good as a new one
            held = self._buckets.items()
            self._buckets = {key: b for key, b in held if b.full_at > now or key in in_use}
            self._sweep_at = 64 + 2 * len(self._buckets)
        if chat_id not in self._buckets:
            self._buckets[chat_id] = self._new(private=chat_id > 0)
        return self._buckets[chat_id]

    def _new(self, *, private: bool) -> Bucket:
        if not self._limit:
            return Bucket(1, 0.0)
        if private:
            return Bucket(_BURST, _PRIVATE_INTERVAL)
        size = max(1, min(_BURST, self._limit // 5))
        return Bucket(size, _WINDOW / (self._limit - size + 1))
