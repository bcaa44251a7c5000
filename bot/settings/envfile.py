"""Reads and updates a `.env` file."""

import io
import re
from collections.abc import Iterator
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from charset_normalizer import from_bytes
from dotenv import set_key
from dotenv.parser import parse_stream

from bot.settings.values import BadSetting

# Notepad on a Russian Windows calls cp1251 "ANSI"
_ENCODINGS = ["utf_8", "utf_16", "cp1251"]
# These characters come along when text is copied from a chat, and an editor does not show them.
_INVISIBLE = re.compile("[\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\x1a]")


class Entry(NamedTuple):
    name: str
    value: str
    line: int | None = None  # None for a variable of the environment
    is_quoted: bool = False


def read(path: Path) -> Iterator[Entry]:
    """The file's entries in order, or none if there is no such file."""
    # Backslashes are hidden from the parser, which would find a line break in "C:\new".
    text = _INVISIBLE.sub("", _text(path)).replace("\\", "\0")
    for name, value, (source, start), failed in parse_stream(io.StringIO(text, newline=None)):
        # The parser counts from the blank lines before an entry.
        line = start + source.removesuffix(source.lstrip()).count("\n")
        # An entry that spans lines has an unclosed quote, which has swallowed the next entry.
        if failed or (name and value is None) or "\n" in source.strip():
            raise BadSetting(
                f"Line {line} of {path.name} should be plain text like NAME=value, with any quotes "
                "closed; for the token, TELEGRAM_BOT_TOKEN=123456:ABC. Start a comment with #."
            )
        if name and value is not None:
            is_quoted = source.partition("=")[2].lstrip().startswith(("'", '"'))
            yield Entry(name.replace("\0", "\\"), value.replace("\0", "\\"), line, is_quoted)


def save(path: Path, name: str, value: str) -> None:
    """Set one name and keep the other lines. The file becomes UTF-8, for its owner's eyes only."""
    target = path.resolve()
    # The work is done on a copy, so that a failure leaves the old file whole.
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(mode=0o600)
        draft.write_text(_text(path), encoding="utf-8", newline="")
        set_key(draft, name, value, quote_mode="never")
        draft.replace(target)


def _text(path: Path) -> str:
    try:
        # A folder of this name is somebody's virtual environment.
        data = path.read_bytes() if path.exists() and not path.is_dir() else b""
    except OSError as error:
        raise BadSetting(f"Cannot read {path.absolute()}: {error.strerror}.") from None
    # A sample of one character and no threshold make the library take the first valid encoding.
    # Otherwise it judges how natural the text looks, and takes some UTF-8 files for cp1251.
    text = from_bytes(data, steps=1, chunk_size=1, threshold=inf, cp_isolation=_ENCODINGS).best()
    if text is None or "\0" in str(text):
        raise BadSetting(f"{path.name} is not text, or mixes encodings. Save it again as UTF-8.")
    return str(text)
