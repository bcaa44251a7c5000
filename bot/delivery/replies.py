"""One-off messages, which wait in memory. A crash may lose them."""

from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.delivery.api import Operation, Verdict
from bot.delivery.pending import Priority
from bot.screens.screen import Screen
from storage.messages import MAIN, Thread

OVERDUE_AFTER = 10.0
# After this many seconds a reply is dropped, since nobody remembers asking for it.
STALE_AFTER = 180.0
MOST_WAITING = 32


@dataclass(frozen=True, slots=True)
class Reply:
    """A one-off message. Of the waiting replies with the same `slot`, only the newest goes."""

    slot: Hashable
    screen: Screen
    thread: Thread = MAIN
    edits: int | None = None  # the id of the message to edit, if the reply is not a new message
    asker: int | None = None  # the id of the person whom it answers
    was_rejected: bool = False
    on_arrival: Callable[[Connection], None] | None = None

    @property
    def priority(self) -> Priority:
        return Priority.REPLY

    @property
    def operation(self) -> Operation:
        return Operation.SEND if self.edits is None else Operation.EDIT

    def after(self, verdict: Verdict) -> "Reply | None":
        """The reply to try instead after Telegram's verdict, or None if there is none."""
        screen = self.screen
        if verdict is Verdict.NO_TOPIC and self.thread != MAIN:
            return replace(self, thread=MAIN)
        if verdict not in {Verdict.NO_FILES, Verdict.REJECTED}:
            return None
        plainer = Screen(screen.instead, screen.rows) if screen.instead else screen.plain()
        if self.was_rejected and plainer == screen:
            return None
        return replace(self, screen=plainer, was_rejected=True)


class Replies:
    """A chat's waiting replies, in the order in which they were asked for."""

    def __init__(self) -> None:
        self._waiting: dict[Hashable, tuple[float, Reply]] = {}

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, reply: Reply, now: float) -> None:
        if self._has_twin(reply):
            return
        if reply.slot in self._waiting:
            self._waiting[reply.slot] = (self._waiting.pop(reply.slot)[0], reply)
        elif len(self._waiting) < MOST_WAITING:
            self._waiting[reply.slot] = (now, reply)

    def __iter__(self) -> Iterator[Reply]:
        return (reply for _, reply in self._waiting.values())

    def overdue(self, now: float) -> bool:
        return any(now - since >= OVERDUE_AFTER for since, _ in self._waiting.values())

    def remove(self, reply: Reply) -> None:
        """Forget a reply that has been tried. A newer one in its slot goes to the back."""
        since, waiting = self._waiting.pop(reply.slot, (0.0, reply))
        if waiting is not reply:
            self._waiting[reply.slot] = (since, waiting)

    def drop_stale(self, now: float) -> None:
        self._waiting = {k: v for k, v in self._waiting.items() if now - v[0] < STALE_AFTER}

    def drop(self, asker: int, names: Collection[str]) -> None:
        self._waiting = {
            slot: (since, reply)
            for slot, (since, reply) in self._waiting.items()
            if reply.asker != asker and not any(map(reply.screen.may_name, names))
        }

    def take_all(self) -> list[Reply]:
        waiting, self._waiting = self._waiting, {}
        return [reply for _, reply in waiting.values()]

    def _has_twin(self, reply: Reply) -> bool:
        """Whether an equal reply is waiting. Ten people who ask for the rules are answered once."""
        content = (reply.screen, reply.thread, reply.edits)
        return any((r.screen, r.thread, r.edits) == content for _, r in self._waiting.values())
