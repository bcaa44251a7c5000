"""Whether a label fits its button on a phone 360 px wide, where Telegram would cut it.

The figures are for 14 px medium type, rounded up. The browser tests hold them to a real page.
"""

import unicodedata
from functools import lru_cache

_KEYBOARD, _GAP, _PADDING = 290, 4, 8
_EMOJI = 18.0
_WIDTHS = {
    **dict.fromkeys(" .,:;!'iljI", 3.8),
    **dict.fromkeys("frt()-", 5.2),
    **dict.fromkeys("mwMWжмфшщыюЖМФШЩЫЮ…—", 12.0),
    "→": 14.0,
}


@lru_cache(maxsize=4096)
def width(label: str) -> float:
    return sum(map(_width_of, label))


def fits(label: str, columns: int) -> bool:
    return width(label) <= (_KEYBOARD - _GAP * (columns - 1)) / columns - _PADDING


def shortened(label: str, columns: int) -> str:
    """For a label that ends in a name."""
    if fits(label, columns):
        return label
    while not fits(label + "…", columns):
        label = label[:-1]
    return label.rstrip() + "…"


def _width_of(sign: str) -> float:
    if sign in _WIDTHS:
        return _WIDTHS[sign]
    if unicodedata.category(sign) in {"Mn", "Me", "Cf"}:
        return 0
    if ord(sign) >= 0x2190:
        return _EMOJI
    return 9.8 if sign.isupper() else 8.0
