"""Reads JSON objects one by one from a file of any size, saved in any of the usual ways.

They may stand one to a line, be pretty-printed, follow each other, or fill an array.
"""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, BinaryIO, cast

from bot.settings.encoding import guess_encoding

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 20

_CHUNK = 1 << 20
# Joining files leaves byte order marks between them, and Windows' `copy` a Ctrl-Z at the end.
_NOT_SPACE = re.compile(r"[^\s\ufeff\x1a]")
# A record copied out of a chat may come with its code fence.
_BETWEEN = re.compile(",|```[a-z]*")
_TOO_LONG = f"the record is longer than the limit of {MAX_CHARACTERS:,} characters"
_TOO_DEEP = f"the record is nested deeper than the limit of {MAX_DEPTH} levels"


class Unreadable(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


def objects(file: BinaryIO) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, after the number of the line that it starts on."""
    text = _Window(file)
    in_array = False
    while sign := text.next_sign():
        if sign == "{":
            yield text.line, text.take_object()
        elif separator := text.match(_BETWEEN):
            text.skip(len(separator))
        elif sign == ("]" if in_array else "["):
            in_array = not in_array
            text.skip(1)
        elif sign in "\0\ufffd":
            raise Unreadable(text.line, "this is not text, or the file mixes encodings")
        else:
            raise Unreadable(text.line, f"a record should start with {{, not with {sign!r}")
    if in_array:
        raise Unreadable(text.line, "the file ends before the ] of its array")


class _Window:
    """The text ahead: enough of it for the longest record allowed, and not much more."""

    def __init__(self, file: BinaryIO) -> None:
        start = file.read(_CHUNK)
        self._file = file
        # Outside names, which are ignored, a record is ASCII: so any code page reads as UTF-8.
        self._decoder = codecs.getincrementaldecoder(guess_encoding(start))(errors="replace")
        self._text = self._decoder.decode(start)
        self._at = 0
        self._ended = False
        self.line = 1

    def next_sign(self) -> str:
        """Pass over white space to the next character, which is "" at the end of the file."""
        while True:
            self._fill()
            found = _NOT_SPACE.search(self._text, self._at)
            self.skip((found.start() if found else len(self._text)) - self._at)
            if found or self._ended:
                return found[0] if found else ""

    def match(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._at)
        return found[0] if found else ""

    def skip(self, count: int) -> None:
        self.line += self._text.count("\n", self._at, self._at + count)
        self._at += count

    def take_object(self) -> dict[str, Any]:
        self._fill()
        try:
            value, end = _DECODER.raw_decode(self._text, self._at)
        except RecursionError:
            raise Unreadable(self.line, _TOO_DEEP) from None
        except json.JSONDecodeError as error:
            raise self._explain(error) from None
        except _RepeatedKey as error:
            raise Unreadable(self.line, f"the record has the key {error} twice") from None
        except ValueError:
            raise Unreadable(self.line, "the record has a number that is far too long") from None
        if end - self._at > MAX_CHARACTERS:
            raise Unreadable(self.line, _TOO_LONG)
        if _depth(value) > MAX_DEPTH:
            raise Unreadable(self.line, _TOO_DEEP)
        self.skip(end - self._at)
        return cast("dict[str, Any]", value)

    def _fill(self) -> None:
        while not self._ended and len(self._text) - self._at < 2 * MAX_CHARACTERS:
            chunk = self._file.read(_CHUNK)
            self._ended = not chunk
            self._text = self._text[self._at :] + self._decoder.decode(chunk, self._ended)
            self._at = 0

    def _explain(self, error: json.JSONDecodeError) -> Unreadable:
        reached = len(self._text) if error.msg.startswith("Unterminated") else error.pos
        if reached - self._at > MAX_CHARACTERS:
            return Unreadable(self.line, _TOO_LONG)
        if not _NOT_SPACE.search(self._text, reached):
            return Unreadable(self.line, "the file ends in the middle of this record")
        line = self.line + self._text.count("\n", self._at, error.pos)
        near = self._text[error.pos : error.pos + 20]
        return Unreadable(line, f"not valid JSON ({error.msg.removesuffix(' at')}) at {near!r}")


class _RepeatedKey(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key there twice, a person could read one roll while we check the other."""
    result = dict(pairs)
    if len(result) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise _RepeatedKey(repr(key[:40]))
    return result


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def _depth(value: dict[str, Any]) -> int:
    depth = 0
    level: list[Any] = [value]
    while level:
        depth += 1
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    return depth
