"""Whether a message is seen whole on a phone of 360 by 740, in the points of `widths`."""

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


def first_that_fits(bodies: Iterable[Markup], rows: Sequence[Row]) -> Screen:
    """Or else the last, which should be the shortest."""
    for body in bodies:
        screen = Screen(body, rows)
        if height(screen) <= VISIBLE:
            break
    return screen


def height(screen: Screen) -> int:
    """Without its photo. In a group the sender's name comes before the text, and the time after."""
    text = f"Bot\n{screen.text} 18:30"
    return _PADDING + LINE * sum(map(_wrapped, text.split("\n"))) + _ROW * len(screen.rows)


@lru_cache(maxsize=4096)
def _wrapped(line: str) -> int:
    count, used = 1, 0.0
    for word in map(_FONT.width, line.split(" ")):
        if used and used + word > _TEXT_ROOM:
            count, used = count + 1, 0.0
        used += word + _SPACE
    return count
