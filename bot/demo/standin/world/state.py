"""What all chats share: the clock, the people, the bot's profile, its updates and open taps."""

from collections import OrderedDict
from collections.abc import Callable
from itertools import count

from bot.demo.standin.world.message import Message, Tap
from bot.demo.standin.world.person import Person
from bot.demo.standin.world.profile import Profile
from bot.demo.standin.world.updates import Updates

_ANSWER_WINDOW = 15

Change = Message | Tap | Profile
"""A message that is new, edited or deleted; a tap that was answered; or the bot's profile."""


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
        self._open_taps: OrderedDict[str, Tap] = OrderedDict()
        self._numbers = count(1)

    def next_number(self) -> int:
        return next(self._numbers)

    def announce(self, change: Change) -> None:
        for watcher in tuple(self.watchers):
            watcher(change)

    def open_tap(self, person: Person, message: Message, data: str) -> Tap:
        # Taps that are never answered would otherwise pile up in a long run.
        while self._open_taps and self._is_late(next(iter(self._open_taps.values()))):
            self._open_taps.popitem(last=False)
        tap = Tap(str(4 * 10**18 + self.next_number()), person, message, data, self.now())
        self._open_taps[tap.id] = tap
        return tap

    def close_tap(self, tap_id: str) -> Tap | None:
        """Take a tap in order to answer it. None if it is too old, or was taken before."""
        tap = self._open_taps.pop(tap_id, None)
        return None if tap is None or self._is_late(tap) else tap

    def _is_late(self, tap: Tap) -> bool:
        return self.now() - tap.time > _ANSWER_WINDOW
