"""Reads the records in a JSON file of any size, one by one, and holds each to the limits.

Records may stand one to a line, be pretty-printed, follow each other, or fill an array. ijson does
the parsing.
"""

import io
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any, BinaryIO

import ijson  # type: ignore[import-untyped]

MAX_CHARACTERS = 1_000_000
MAX_DEPTH = 20

# The parser does not say where it is. It is given pieces that end at a brace or a line break, so
# that we know a record's line and its length.
_PIECE = re.compile(r"[^{}\n]*[{}\n]|.+")


class Unreadable(Exception):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"line {line}: {reason}")


def records(file: BinaryIO) -> Iterator[tuple[int, dict[str, Any]]]:
    """Yield each record with the number of the line that it starts on."""
    record, depth, first_line, start = ijson.ObjectBuilder(), 0, 0, 0
    for line, offset, events in _parsed(file):
        if depth and offset - start >= MAX_CHARACTERS:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise Unreadable(first_line, f"the record is longer than {limit}")
        for event, value in events:
            if not depth:
                if event in {"start_array", "end_array"}:
                    continue
                if event != "start_map":
                    raise Unreadable(line, "a record should start with {")
                record, first_line, start = ijson.ObjectBuilder(), line, offset
            # With a key there twice, a person could read one roll while we check the other.
            if event == "map_key" and value in record.containers[-1]:
                raise Unreadable(line, f"the record has the key {value[:40]!r} twice")
            record.event(event, value)
            depth = len(record.containers)
            if depth > MAX_DEPTH:
                limit = f"the limit of {MAX_DEPTH} levels"
                raise Unreadable(first_line, f"the record is nested deeper than {limit}")
            if not depth:
                yield first_line, record.value


def _parsed(file: BinaryIO) -> Iterator[tuple[int, int, list[tuple[str, Any]]]]:
    """For each piece of the text: its line, the offset of its end, and the parser's events."""
    buffer = io.BufferedReader(file)  # type: ignore[type-var]
    # Only names can be other than ASCII, and they are ignored. So a file in a Windows code page may
    # be read as UTF-8, although that garbles its names.
    text = io.TextIOWrapper(buffer, json.detect_encoding(buffer.peek()), errors="replace")
    events = ijson.sendable_list()
    # Without `use_float`, a number with thousands of digits crashes the library.
    parser = ijson.basic_parse_coro(events, multiple_values=True, use_float=True)
    line, last_line, offset = 1, 0, 0
    for chunk in iter(partial(text.read, 1 << 16), ""):
        for piece in _PIECE.findall(chunk):
            try:
                parser.send(piece.encode())
            except (ijson.JSONError, UnicodeError):
                raise Unreadable(line, f"not valid JSON in {piece.strip()[:60]!r}") from None
            offset += len(piece)
            yield line, offset, events
            events.clear()
            last_line = last_line if piece.isspace() else line
            line += piece.endswith("\n")
    try:
        parser.close()
    except ijson.JSONError:
        if last_line:  # ijson also raises for a blank file, which is no error here
            raise Unreadable(last_line, "the file ends too early") from None
