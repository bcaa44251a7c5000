"""The updates that wait for the bot."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

_SHORT_LIFETIMES = {"callback_query": 150, "inline_query": 30}
_LIFETIME = 24 * 60 * 60


@dataclass(frozen=True, slots=True)
class Update:
    id: int
    body: dict[str, Any]
    expires: float
    lane: int
    """A webhook gets the updates of one lane in order: a chat's messages, or a person's taps."""


class Updates:
    """An update stays here, and is delivered again, until it is confirmed or expires."""

    def __init__(self, now: Callable[[], float]) -> None:
        self.pending: dict[int, Update] = {}
        self.allowed: list[str] = []
        self.on_push: list[Callable[[Update], None]] = []
        self.now = now
        self._ids = count(700_000_001)

    def push(self, body: dict[str, Any], lane: int = 0) -> None:
        if self.allowed and not any(kind in body for kind in self.allowed):
            return
        number = next(self._ids)
        lifetime = min((_SHORT_LIFETIMES.get(kind, _LIFETIME) for kind in body), default=_LIFETIME)
        update = Update(number, {**body, "update_id": number}, self.now() + lifetime, lane)
        self.pending[number] = update
        for listener in self.on_push:
            listener(update)

    def is_due(self, update: Update) -> bool:
        return update.id in self.pending and self.now() <= update.expires

    def confirm(self, offset: int) -> None:
        """Forget the updates before `offset`. An offset of -n keeps only the newest n."""
        surplus = len(self.pending) + offset if offset < 0 else 0
        while self.pending and ((oldest := next(iter(self.pending))) < offset or surplus > 0):
            del self.pending[oldest]
            surplus -= 1

    def oldest(self, limit: int) -> list[dict[str, Any]]:
        while True:
            batch = list(islice(self.pending.values(), limit))
            expired = [update for update in batch if not self.is_due(update)]
            if not expired:
                return [update.body for update in batch]
            for update in expired:
                del self.pending[update.id]
