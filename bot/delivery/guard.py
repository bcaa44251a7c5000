"""The guard against double taps, whose second half would land on buttons that nobody has read.

For a moment after somebody's own tap has changed the buttons, their next tap is not acted on. The
moment is counted from when the change is shown, which can be seconds after the tap.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.running.clock import Clock
from bot.screens.screen import Screen
from storage.chats import ChatId

SECONDS = 0.5
# A change may be on screen before Telegram has answered our call, but a slow answer bars nobody.
_CALL_SECONDS = 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Tap:
    user_id: int
    buttons: tuple[str | None, ...]  # the data of those that they saw, if Telegram has told us
    stepper: str | None = None  # of a button that is meant to be tapped again and again
    ticks_a_die: bool = False


class Guard:
    def __init__(self, clock: Clock, *, is_on: bool) -> None:
        self._clock, self._is_on = clock, is_on
        self._unshown: dict[ChatId, dict[int, Tap]] = {}
        self._until: OrderedDict[tuple[ChatId, int], tuple[float, str | None]] = OrderedDict()

    def stops(self, chat_id: ChatId, tap: Tap) -> bool:
        """Whether the tap comes too soon.

        Ticking a die lifts the guard, since dice are ticked in a quick run that ends on the roll.
        """
        if tap.ticks_a_die:
            self._until.pop((chat_id, tap.user_id), None)
        until, stepper = self._until.get((chat_id, tap.user_id), (0.0, None))
        return self._clock.tick() < until and (stepper is None or stepper != tap.stepper)

    def note(self, chat_id: ChatId, tap: Tap) -> None:
        """Note a tap whose effect the chat is about to be shown."""
        if self._is_on:
            self._unshown.setdefault(chat_id, {})[tap.user_id] = tap

    def mark_shown(self, chat_id: ChatId, taps: list[Tap] | None = None) -> None:
        """Forget these taps, or by default all of the chat's, since their effect is now shown."""
        unshown = self._unshown.pop(chat_id, {})
        if taps is not None and (left := {u: t for u, t in unshown.items() if t not in taps}):
            self._unshown[chat_id] = left

    @contextmanager
    def showing(self, chat_id: ChatId, screen: Screen | None) -> Iterator[list[Tap]]:
        """Wrap a send or an edit of `screen`. Yields the taps whose effect it may show."""
        taps = list(self._unshown.get(chat_id, {}).values())
        self._set(chat_id, taps, screen, _CALL_SECONDS)
        try:
            yield taps
        finally:
            unshown = self._unshown.get(chat_id, {}).values()
            self._set(chat_id, [tap for tap in taps if tap in unshown], screen, SECONDS)

    def _set(self, chat_id: ChatId, taps: list[Tap], screen: Screen | None, seconds: float) -> None:
        now = self._clock.tick()
        buttons = tuple(each.data for row in screen.rows for each in row) if screen else ()
        for tap in taps:
            if tap.buttons != buttons and not tap.ticks_a_die:
                self._until[chat_id, tap.user_id] = (now + seconds, tap.stepper)
                self._until.move_to_end((chat_id, tap.user_id))
        while self._until and next(iter(self._until.values()))[0] <= now:
            self._until.popitem(last=False)
