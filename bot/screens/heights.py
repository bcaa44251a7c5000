"""Whether a message is seen whole on a phone of 360 by 740, in the points of `widths`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from markupsafe import Markup

from bot.screens.screen import Row, Screen
from bot.screens.widths import Font

VISIBLE = 565
LINE = 22
_FONT = Font(17, emoji=22)
_TEXT_ROOM = 268
_SPACE = _FONT.width(" ")
_PADDING = 12
_ROW = 46
_FOLDED = re.compile("<blockquote expandable>(.*?)</blockquote>", re.DOTALL)
_FOLDED_LINES = 3  # how many lines of a folded quote are shown
_LONGEST_TEXT = 4096
_LONGEST_CAPTION = 1024


def first_that_fits(bodies: Iterable[Markup], rows: Sequence[Row]) -> Screen:
    """The screen with the first body that fits, or else with the last, which is the shortest."""
    for body in bodies:
        screen = Screen(body, rows)
        if is_seen_whole(screen):
            break
    return screen


def is_seen_whole(screen: Screen, photo_height: int = 0) -> bool:
    """Whether Telegram takes the message, and the phone then shows all of it at once."""
    longest = _LONGEST_CAPTION if screen.photo else _LONGEST_TEXT
    return photo_height + height(screen) <= VISIBLE and screen.length <= longest


def height(screen: Screen) -> int:
    """The message's height without its photo, counting the sender's name and the time."""
    count = _lines(f"Bot\n{screen.text} 18:30")
    for quote in _FOLDED.findall(screen.body):
        count -= max(0, _lines(Screen(quote).text) - _FOLDED_LINES)
    return _PADDING + LINE * count + _ROW * len(screen.rows)


def _lines(text: str) -> int:
    return sum(map(_wrapped, text.split("\n")))


@lru_cache(maxsize=4096)
def _wrapped(line: str) -> int:
    count, used = 1, 0.0
    for word in map(_FONT.width, line.split(" ")):
        if used and used + word > _TEXT_ROOM:
            count, used = count + 1, 0.0
        broken, rest = divmod(word, _TEXT_ROOM)  # a word that is longer than a line is broken
        count, used = count + int(broken), used + rest + _SPACE
    return count
