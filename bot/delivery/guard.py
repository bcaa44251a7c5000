"""The guard against double taps, whose second half would act again, or land on unread buttons.

A tap's result can take seconds to be shown. Until then, and for `SECONDS` after, the same person's
tap on the same button is not acted on. If the result has changed the buttons, then for those
`SECONDS` none of that person's taps is acted on.
"""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto

from bot.running.clock import Clock
from bot.screens.screen import Screen
from storage.chats import ChatId

SECONDS = 0.5
# A change may be on screen before Telegram has answered our call, so the guard holds during the
# call too. It holds only this long, so that a slow answer locks nobody out.
_CALL_SECONDS = 2.0


@dataclass(frozen=True, slots=True, eq=False)
class Tap:
    user_id: int
    data: str  # the data of the button that was tapped
    buttons: tuple[str | None, ...]  # the data of all the message's buttons, if Telegram gave it
    stepper: str | None = None  # names the control, if it is meant to be tapped again and again
    ticks_a_die: bool = False

    def repeats(self, earlier: "Tap") -> bool:
        return self.data == earlier.data and self.stepper is None


class Slip(Enum):
    """Why a tap is taken for the second half of a double tap."""

    SAME_BUTTON = auto()
    NEW_BUTTONS = auto()


@dataclass(frozen=True, slots=True)
class _Moment:
    """The time just after a tap's result is shown."""

    until: float
    tap: Tap
    has_new_buttons: bool


class Guard:
    def __init__(self, clock: Clock, *, is_on: bool) -> None:
        self._clock, self._is_on = clock, is_on
        self._unshown: dict[ChatId, dict[int, Tap]] = {}
        self._moments: OrderedDict[tuple[ChatId, int], _Moment] = OrderedDict()

    def slip(self, chat_id: ChatId, tap: Tap) -> Slip | None:
        """What is wrong with the tap, if it comes too soon.

        Ticking a die lifts the guard, since dice are ticked in a quick run that ends on the roll.
        """
        if tap.ticks_a_die:
            self._moments.pop((chat_id, tap.user_id), None)
            return None
        unshown = self._unshown.get(chat_id, {}).get(tap.user_id)
        if unshown and tap.repeats(unshown):
            return Slip.SAME_BUTTON
        moment = self._moments.get((chat_id, tap.user_id))
        if moment is None or moment.until <= self._clock.tick():
            return None
        if tap.repeats(moment.tap):
            return Slip.SAME_BUTTON
        steps_on = tap.stepper is not None and tap.stepper == moment.tap.stepper
        return Slip.NEW_BUTTONS if moment.has_new_buttons and not steps_on else None

    def note(self, chat_id: ChatId, tap: Tap) -> None:
        """Note a tap whose result the chat is about to be shown."""
        if self._is_on:
            self._unshown.setdefault(chat_id, {})[tap.user_id] = tap

    def mark_shown(self, chat_id: ChatId, taps: list[Tap] | None = None) -> None:
        """Forget these taps, or by default all of the chat's, since their result is now shown."""
        unshown = self._unshown.pop(chat_id, {})
        if taps is not None and (left := {u: t for u, t in unshown.items() if t not in taps}):
            self._unshown[chat_id] = left

    @contextmanager
    def showing(self, chat_id: ChatId, screen: Screen | None) -> Iterator[list[Tap]]:
        """Wrap a send or an edit of `screen`. Yields the taps whose result it may show."""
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
            if not tap.ticks_a_die:
                moment = _Moment(now + seconds, tap, has_new_buttons=tap.buttons != buttons)
                self._moments[chat_id, tap.user_id] = moment
                self._moments.move_to_end((chat_id, tap.user_id))
        while self._moments and next(iter(self._moments.values())).until <= now:
            self._moments.popitem(last=False)
