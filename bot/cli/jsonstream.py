"""Reads JSON objects one by one from a file of any size, saved in any of the usual ways.

They may stand one to a line, be pretty-printed, follow each other, or fill an array.
"""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 20

_CHUNK = 1 << 20
# Joining files leaves byte order marks between them, and Windows' `copy` a Ctrl-Z at the end.
# A record copied out of a chat may come with its code fence.
_BETWEEN = re.compile(r"[\s,\ufeff\x1a]+|```[a-z]*")
_TOO_LONG = f"the record is longer than the limit of {MAX_CHARACTERS:,} characters"
_TOO_DEEP = f"the record is nested deeper than the limit of {MAX_DEPTH} levels"


class Unreadable(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


def objects(file: BinaryIO) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, after the number of the line that it starts on."""
    chunks = _decoded(file)
    text, start, line, in_array = "", 0, 1, False
    while True:
        # Read far enough ahead to tell a record that is too long from one that is cut short.
        while len(text) - start < 2 * MAX_CHARACTERS and (chunk := next(chunks, "")):
            text, start = text[start:] + chunk, 0
        if start == len(text):
            break
        if between := _BETWEEN.match(text, start):
            end = between.end()
        elif text[start] == ("]" if in_array else "["):
            in_array, end = not in_array, start + 1
        else:
            record, end = _record(text, start, line)
            yield line, record
        line += text.count("\n", start, end)
        start = end
    if in_array:
        raise Unreadable(line, "the file ends before the ] of its array")


def _decoded(file: BinaryIO) -> Iterator[str]:
    first = file.read(_CHUNK)
    chunks = chain([first], iter(lambda: file.read(_CHUNK), b""))
    # Only names can be other than ASCII, and they are ignored. So a file in a Windows code page
    # may be read as UTF-8, with its names replaced.
    return codecs.iterdecode(chunks, json.detect_encoding(first), errors="replace")


def _record(text: str, start: int, line: int) -> tuple[dict[str, Any], int]:
    """The object that starts here, and the place where it ends."""
    if text[start] in "\0\ufffd":
        raise Unreadable(line, "this is not text, or the file mixes encodings")
    if text[start] != "{":
        raise Unreadable(line, f"a record should start with {{, not with {text[start]!r}")
    decoder = json.JSONDecoder(object_pairs_hook=lambda pairs: _without_repeats(pairs, line))
    try:
        record, end = decoder.raw_decode(text, start)
    except RecursionError:
        raise Unreadable(line, _TOO_DEEP) from None
    except json.JSONDecodeError as error:
        raise _explained(error, start, line) from None
    except ValueError:
        raise Unreadable(line, "the record has a number that is far too long") from None
    if end - start > MAX_CHARACTERS:
        raise Unreadable(line, _TOO_LONG)
    if _is_deeper(record, MAX_DEPTH):
        raise Unreadable(line, _TOO_DEEP)
    return record, end


def _explained(error: json.JSONDecodeError, start: int, line: int) -> Unreadable:
    text = error.doc
    reached = len(text) if error.msg.startswith("Unterminated") else error.pos
    if reached - start > MAX_CHARACTERS:
        return Unreadable(line, _TOO_LONG)
    if not text[reached:].strip():
        return Unreadable(line, "the file ends in the middle of this record")
    line += text.count("\n", start, error.pos)
    near = text[error.pos : error.pos + 20]
    return Unreadable(line, f"not valid JSON ({error.msg.removesuffix(' at')}) at {near!r}")


def _without_repeats(pairs: list[tuple[str, Any]], line: int) -> dict[str, Any]:
    """With a key there twice, a person could read one roll while we check the other."""
    result = dict(pairs)
    if len(result) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise Unreadable(line, f"the record has the key {key[:40]!r} twice")
    return result


def _is_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper(inner, levels - 1) for inner in inside)
