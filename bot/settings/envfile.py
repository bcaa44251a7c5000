"""Reads and updates a `.env` file, however it was saved."""

import io
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dotenv.parser import parse_stream

from bot.settings.encoding import guess_encoding
from bot.settings.values import BadSetting

MAX_BYTES = 100_000

# They come along when text is copied from a chat or a page, and cannot be seen in an editor.
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x1a]")


class Entry(NamedTuple):
    line: int
    name: str
    value: str


def read(path: Path) -> list[Entry]:
    """The file's settings in order, or none if there is no such file."""
    entries = (_entry(path, number, line) for number, line in enumerate(_lines(path), 1))
    return [entry for entry in entries if entry]


def save(path: Path, name: str, value: str) -> None:
    """Set one name, and keep the other lines. The file becomes UTF-8, and its owner's alone."""
    lines = _lines(path)
    places = [entry.line - 1 for entry in read(path) if entry.name == name]
    for place in places:
        lines[place] = f"{name}={value}"
    if not places:
        lines.append(f"{name}={value}")
    try:
        _replace(path.resolve(), "".join(f"{line}\n" for line in lines))
    except OSError as error:
        raise BadSetting(f"Cannot save {path.absolute()}: {error.strerror}.") from None


def _replace(path: Path, text: str) -> None:
    # mkstemp's file is private from its first moment, and a crash leaves the old file whole.
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _lines(path: Path) -> list[str]:
    try:
        if path.is_dir():  # some people keep a virtual environment under this name
            return []
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise BadSetting(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise BadSetting(f"{path.name} is too large for a file of settings.")
    if data.startswith(b"{\\rtf"):
        raise BadSetting(f"{path.name} was saved as rich text. Save it as plain text.")
    text = _decode(data)
    if text is None or "\0" in text:
        raise BadSetting(f"{path.name} is not text, or mixes encodings. Save it again as UTF-8.")
    return [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]


def _decode(data: bytes) -> str | None:
    encoding = guess_encoding(data)
    # PowerShell's >> appends UTF-16 to a file of any kind. Read as one, its start would be lost.
    if not encoding.startswith("utf-8") and re.search(rb"[A-Z_]{5}=", data):
        return None
    # cp1251 is what Notepad calls ANSI on a Russian Windows.
    for attempt in (encoding, "cp1251") if encoding == "utf-8" else (encoding,):
        with suppress(UnicodeDecodeError):
            return data.decode(attempt)
    return None


def _entry(path: Path, number: int, line: str) -> Entry | None:
    # Backslashes are hidden from the parser, which would find a line break in "C:\new".
    # It gets one line at a time, so that an unclosed quote cannot swallow the next setting.
    plain = _INVISIBLE.sub("", line).strip().replace("\\", "\0")
    if not plain or plain.startswith("#"):
        return None
    binding = next(parse_stream(io.StringIO(plain)))
    if binding.error or binding.key is None or binding.value is None:
        raise BadSetting(
            f"Line {number} of {path.name} should look like NAME=value, with any quotes closed; "
            "for the token, TELEGRAM_BOT_TOKEN=123456:ABC. Start a comment with #."
        )
    return Entry(number, binding.key, binding.value.replace("\0", "\\"))
