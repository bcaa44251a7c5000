"""Reads and updates a `.env` file, however it was saved."""

import io
import logging
import math
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from charset_normalizer import from_bytes
from dotenv import dotenv_values, set_key

from bot.settings.values import BadSetting

MAX_BYTES = 100_000
_ENCODINGS = [
    "utf_8",
    "cp1251",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "utf_32_le",
    "utf_32_be",
]
# cp1251 is what Notepad calls ANSI on a Russian Windows. Read as either, UTF-16 is full of NULs.
_FIRST_TRIED = {"utf_8": 0, "cp1251": 1}

# These come along when text is copied from a chat or a page, and cannot be seen in an editor.
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x1a]")

# The library is given one line at a time, so its own warning would blame line 1 for every fault.
logging.getLogger("dotenv").setLevel(logging.ERROR)


class Entry(NamedTuple):
    line: int
    name: str
    value: str


def read(path: Path) -> list[Entry]:
    """The file's settings in order, or none if there is no such file."""
    entries = []
    # Lines are parsed one by one, so that an unclosed quote cannot swallow the next setting.
    for number, line in enumerate(_INVISIBLE.sub("", _text(path)).split("\n"), 1):
        if line.strip()[:1] in {"", "#"}:
            continue
        # Backslashes are hidden from the parser, which would find a line break in "C:\new".
        stream = io.StringIO(line.strip().replace("\\", "\0"))
        name, value = next(
            iter(dotenv_values(stream=stream, interpolate=False).items()), ("", None)
        )
        if value is None:
            raise BadSetting(
                f"Line {number} of {path.name} should look like NAME=value, with any quotes "
                "closed; for the token, TELEGRAM_BOT_TOKEN=123456:ABC. Start a comment with #."
            )
        entries.append(Entry(number, name, value.replace("\0", "\\")))
    return entries


def save(path: Path, name: str, value: str) -> None:
    """Set one name, and keep the other lines. The file becomes UTF-8, and its owner's alone."""
    target = path.resolve()
    try:
        # The work is done on a copy, so that a failure leaves the old file whole.
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            draft.touch(mode=0o600)
            draft.write_text(_text(path), encoding="utf-8")
            set_key(draft, name, value, quote_mode="never")
            draft.replace(target)
    except OSError as error:
        raise BadSetting(f"Cannot save {path.absolute()}: {error.strerror}.") from None


def _text(path: Path) -> str:
    try:
        if path.is_dir():  # some people keep a virtual environment under this name
            return ""
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise BadSetting(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise BadSetting(f"{path.name} is too large for a file of settings.")
    if data.startswith(b"{\\rtf"):
        raise BadSetting(f"{path.name} was saved as rich text. Save it as plain text.")
    # With any threshold, the library would refuse a short file for an odd comment, such as `# ©`.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # The library's own favourite will not do: for the UTF-8 of `DATABASE_PATH=🍕.db` it is cp1251.
    for reading in sorted(readings, key=lambda each: _FIRST_TRIED.get(each.encoding, 2)):
        # A shell's >> appends in its own encoding, and that setting would be lost without a word.
        text, names = str(reading), re.findall(rb"[A-Z_]{5}=", data)
        if "\0" not in text and all(name.decode() in text for name in names):
            return re.sub("\r\n?", "\n", text)
    raise BadSetting(f"{path.name} is not text, or mixes encodings. Save it again as UTF-8.")
