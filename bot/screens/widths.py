"""Whether a label or a toast is shown whole on the narrowest phones.

The sizes are worked out from the apps' published source, and were not seen on a device. They are in
points, which are the pixels of the demo's page. The browser tests hold that page to them.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count

# Roboto Medium as Chromium measures it, in ems, rounded up to a multiple of 0.03.
_SIGNS_BY_WIDTH = {
    0.24: "',;‘’ʼ",
    0.27: "ijl!:| \N{NO-BREAK SPACE}і¡ı",
    0.30: "I.[]І·ł",
    0.33: '"-`',
    0.36: "frt(){}•",
    0.42: "/\\г“”„°",
    0.48: "*^_ґªº",
    0.51: "vxyz<?тух«»¿",
    0.54: "ceks>езсэє×",
    0.57: "abdghnopquEFJL0123456789$+=абкорчьяГЕҐ−≈øŁ",
    0.60: "вилнп",
    0.63: "RSTYZ#дцБЗТУЬЯßđ",
    0.66: "BCDKPUVX&ъВКРСХ–",
    0.69: "AG~АЭЄØĐ",
    0.72: "HNOQИЛНОПЧ…",
    0.75: "w%фЦ",
    0.78: "мДЪ—",
    0.81: "жыФ",
    0.87: "шщюæ",
    0.90: "mMW@МЫ",
    0.96: "ЖШЮœÆ",
}
_EMS = {sign: ems for ems, signs in _SIGNS_BY_WIDTH.items() for sign in signs}
# As wide as the widest letter, which is Щ. It also serves for scripts not measured.
_OTHER_EMS = 1.02
# It turns the sign before it, even a digit or an arrow, into an emoji.
_AS_EMOJI = "\N{VARIATION SELECTOR-16}"


@dataclass(frozen=True, slots=True)
class Font:
    size: float
    emoji: float

    def width(self, text: str) -> float:
        ems, emoji = _measure(text)
        return ems * self.size + emoji * self.emoji


@dataclass(frozen=True, slots=True)
class Phone:
    font: Font
    keyboard: float
    gap: float
    padding: float

    def room(self, columns: int) -> float:
        """The width that one button's label may have, in a row of this many buttons."""
        return (self.keyboard - self.gap * (columns - 1)) / columns - 2 * self.padding


# With two buttons to a row, a label has 134 points on the iPhone and 128 on Android. The iPhone's
# own font has not been measured, so its 16 pt are taken to be 3% wider than Roboto's.
IPHONE = Phone(Font(16 * 1.03, emoji=22), keyboard=288, gap=4, padding=4)
ANDROID = Phone(Font(15, emoji=17.6), keyboard=293, gap=5, padding=8)

# One line on an Android screen of 360, less its margins: about 45 letters.
TOAST_FONT = Font(14, emoji=17.6)
TOAST_ROOM = 328


def width(label: str) -> float:
    """The label's width on the iPhone, whose type is larger than Android's."""
    return IPHONE.font.width(label)


def fits(label: str, columns: int) -> bool:
    return all(phone.font.width(label) <= phone.room(columns) for phone in (IPHONE, ANDROID))


def fits_toast(text: str) -> bool:
    return "\n" not in text and TOAST_FONT.width(text) <= TOAST_ROOM


def shortened(label: str, columns: int, ending: str = "") -> str:
    """Cut the label's end, which is a name, until the label fits its button."""
    if fits(label, columns):
        return label
    while not fits(f"{label}…{ending}", columns):
        label = label[:-1]
    return f"{label.rstrip()}…{ending}"


def shortened_all(labels: Sequence[str], columns: int) -> list[str]:
    """Labels that would be cut to the same are cut in the middle, and at worst numbered."""

    cut = [shortened(label, columns) for label in labels]
    for endings in ([label[-3:] for label in labels], map(str, count(1))):
        cut = [
            shortened(label, columns, ending) if cut.count(short) > 1 else short
            for label, short, ending in zip(labels, cut, endings, strict=False)
        ]
    return cut


@lru_cache(maxsize=4096)
def _measure(text: str) -> tuple[float, int]:
    """The letters' width in ems, and the number of emoji. An accent adds nothing to its letter."""
    plain, emoji = re.subn(f".{_AS_EMOJI}", "", text)
    ems = 0.0
    for sign in unicodedata.normalize("NFD", plain):
        if sign in _EMS:
            ems += _EMS[sign]
        elif unicodedata.category(sign) in {"So", "Cn"}:
            emoji += 1  # An emoji that is newer than this Python is unassigned, which is Cn.
        elif unicodedata.category(sign) not in {"Mn", "Me", "Cf"}:
            ems += _OTHER_EMS
    return ems, emoji
