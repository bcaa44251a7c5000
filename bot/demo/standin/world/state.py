"""What all chats share: the clock, the people, the bot's profile, its updates and open queries."""

from collections import OrderedDict
from collections.abc import Callable
from itertools import count
from typing import Generic, TypeVar

from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.inline import InlineQuery
from bot.demo.standin.world.message import Message, Tap
from bot.demo.standin.world.person import Person
from bot.demo.standin.world.profile import Profile
from bot.demo.standin.world.updates import Updates

_TAP_WINDOW = 15
_INLINE_QUERY_WINDOW = 30

Change = Message | Tap | InlineQuery | Profile | float
"""A new, edited or deleted message; an answered tap or query; the profile; or the time, if set."""

_Query = TypeVar("_Query", Tap, InlineQuery)


class Unanswered(Generic[_Query]):
    """Taps or inline queries, each of which can be answered once, within `window` seconds."""

    def __init__(self, now: Callable[[], float], window: float) -> None:
        self._now = now
        self._window = window
        self._open: OrderedDict[str, _Query] = OrderedDict()

    def add(self, query: _Query) -> None:
        # Those that are never answered would otherwise pile up in a long run.
        while self._open and self._is_late(next(iter(self._open.values()))):
            self._open.popitem(last=False)
        self._open[query.id] = query

    def take(self, query_id: str) -> _Query:
        query = self._open.pop(query_id, None)
        if query is None or self._is_late(query):
            raise ApiError.bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        return query

    def _is_late(self, query: _Query) -> bool:
        return self._now() - query.time > self._window


class World:
    def __init__(self, bot: Person, now: Callable[[], float], kept_messages: int | None) -> None:
        self.bot = bot
        self.now = now
        self.kept_messages = kept_messages
        self.people: dict[int, Person] = {bot.id: bot}
        self.photos: dict[str, bytes] = {}
        self.profile = Profile()
        self.updates = Updates(now)
        self.watchers: list[Callable[[Change], None]] = []
        self.inline_mode = True
        self.inline_messages: dict[str, Message] = {}
        self.open_taps = Unanswered[Tap](now, _TAP_WINDOW)
        self.open_queries = Unanswered[InlineQuery](now, _INLINE_QUERY_WINDOW)
        self._numbers = count(1)

    def next_number(self) -> int:
        return next(self._numbers)

    def next_query_id(self) -> str:
        return str(4 * 10**18 + self.next_number())

    def announce(self, change: Change) -> None:
        for watcher in tuple(self.watchers):
            watcher(change)
