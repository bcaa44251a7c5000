"""A message as a value."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from html import unescape

from markupsafe import Markup

from bot.screens import codec

BLANK = Markup("")
_TAG = re.compile("<[^>]*>")


class Style(StrEnum):
    BLUE = "primary"
    GREEN = "success"
    RED = "danger"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    data: str | None = None
    url: str | None = None
    style: Style | None = None
    picks_a_chat: bool = False  # it lets the player choose a chat to play in


Row = Sequence[Button]


@dataclass(frozen=True, slots=True)
class Screen:
    """With a photo or a document, `body` is its caption."""

    body: Markup
    rows: Sequence[Row] = ()
    asks_for_reply: bool = False
    rings: bool = False  # it makes a sound, for somebody who may have looked away
    photo: bytes | None = None
    stock: bool = False  # the photo is the same for every chat, and may be left out
    document: tuple[str, bytes] | None = None
    instead: Markup | None = None  # the text for a chat that forbids such files

    @property
    def text(self) -> str:
        """The body as it is read, without the tags."""
        return unescape(_TAG.sub("", self.body))

    @property
    def length(self) -> int:
        """The text's length in UTF-16 units, which is never less than Telegram's own count."""
        return len(self.text.encode("utf-16-le")) // 2

    def plain(self) -> "Screen":
        """The screen without formatting or colour, to try when Telegram has rejected it."""
        rows = [[replace(each, style=None) for each in row] for row in self.rows]
        return replace(self, body=Markup(_TAG.sub("", self.body)), rows=rows)  # noqa: S704

    def may_name(self, name: str) -> bool:
        """Whether the screen may show this name.

        Only the name's first letters are looked for, since a button's label may cut the name short.
        """
        labels = (each.label for row in self.rows for each in row)
        file = self.document[1].decode() if self.document else ""
        return any(name[:4] in text for text in (self.body.unescape(), *labels, file))


def button(label: str, data: object, style: Style | None = None) -> Button:
    return Button(label, codec.encode(data), style=style)


def lines(*parts: str | None) -> Markup:
    """One under another. None is left out, `BLANK` is an empty line, and plain text is escaped."""
    return Markup("\n").join(part for part in parts if part is not None)


def bold(text: str) -> Markup:
    return Markup("<b>%s</b>") % text


def folded(text: str) -> Markup:
    return Markup("<blockquote expandable>%s</blockquote>") % text


def in_rows(items: Iterable[Button], columns: int) -> list[Row]:
    row = list(items)
    return [row[start : start + columns] for start in range(0, len(row), columns)]
