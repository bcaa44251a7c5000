"""One-off messages, which wait in memory. A crash may lose them."""

from collections.abc import Hashable
from dataclasses import dataclass

from bot.screens.screen import Screen

OVERDUE_AFTER = 10.0
# Past this a reply answers a question that nobody remembers.
STALE_AFTER = 180.0
MOST_WAITING = 32


@dataclass(frozen=True, slots=True)
class Reply:
    """Of those with the same `slot`, only the newest is delivered."""

    slot: Hashable
    screen: Screen
    thread_id: int | None = None
    edits: int | None = None  # the message that it replaces


class Replies:
    """A chat's waiting replies. A newer one in a slot takes over the older one's place in line."""

    def __init__(self) -> None:
        self._waiting: dict[Hashable, tuple[float, Reply]] = {}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, reply: Reply, now: float) -> None:
        if reply.slot in self._waiting:
            self._waiting[reply.slot] = (self._waiting[reply.slot][0], reply)
        elif len(self._waiting) < MOST_WAITING and not self._has_twin(reply):
            self._waiting[reply.slot] = (now, reply)

    def first(self) -> Reply:
        return next(iter(self._waiting.values()))[1]

    def overdue(self, now: float) -> bool:
        return any(now - since >= OVERDUE_AFTER for since, _ in self._waiting.values())

    def remove(self, reply: Reply) -> None:
        """It has been delivered. If a newer one took its slot meanwhile, that goes to the back."""
        since, waiting = self._waiting.pop(reply.slot)
        if waiting is not reply:
            self._waiting[reply.slot] = (since, waiting)

    def drop_stale(self, now: float) -> None:
        self._waiting = {k: v for k, v in self._waiting.items() if now - v[0] < STALE_AFTER}

    def take_all(self) -> list[Reply]:
        waiting, self._waiting = self._waiting, {}
        return [reply for _, reply in waiting.values()]

    def _has_twin(self, reply: Reply) -> bool:
        """Ten people who ask for the rules are answered once."""
        content = (reply.screen, reply.thread_id, reply.edits)
        return any((r.screen, r.thread_id, r.edits) == content for _, r in self._waiting.values())
