"""Gathers the settings' text from the environment and `.env`, and notices mistakes on the way."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from bot.settings import envfile
from bot.settings.envfile import Entry
from bot.settings.spelling import meant_by
from bot.settings.values import NAMES, BadSetting

# What `.env` turns into when an editor adds an extension, or a file manager refuses the dot.
_MISNAMED = (".env.txt", "env.txt", ".env.rtf", "env")
_QUOTES = ('""', "''", "“”", "‘’", "«»", "„“")
# Matches a stray quote, or the start of a comment at the start of a word or right after a file's
# extension.
_NOT_A_PATH = re.compile(r"""(^|\s|\.\w+)[#;]|#\s|\s/|^["']|"|'$""")


@dataclass(frozen=True, slots=True)
class Given:
    """The settings that have a value, not yet checked, and what their owner should be told."""

    values: Mapping[str, str] = field(repr=False)
    warnings: tuple[str, ...] = ()
    misnamed: str | None = None  # a file that was probably meant to be `.env`


def gather(environment: Mapping[str, str], env_file: Path, *, to_run: bool = True) -> Given:
    """The environment wins over the file, and an empty value counts as none.

    A misspelt name is a warning, with one exception. If the bot is about `to_run`, a near miss of
    an unset ALLOWED_CHATS stops it, because it would be open to everybody.
    """
    found = (*envfile.read(env_file), *(Entry(*variable) for variable in environment.items()))
    entries = [entry._replace(value=value) for entry in found if (value := _bare(entry.value))]
    chosen = {entry.name: entry for entry in entries if entry.name in NAMES}
    warnings = []
    for name, value, line, _ in entries:
        if name in NAMES:
            if (last := chosen[name]).line and last.value != value:
                warnings.append(f"{name} is set twice in {env_file.name}. Line {last.line} counts.")
        elif (meant := meant_by(name)) or line:  # the environment is full of other programs' names
            # `repr` shows a stray space. A name with a colon may be a token, which is not shown.
            shown = repr(name) if len(name) <= 40 and ":" not in name else "A name"
            place = f"line {line} of {env_file.name}" if line else "the environment"
            unknown = f"{shown} in {place} is not a setting."
            warnings.append(f"{unknown} Did you mean {meant}?" if meant else unknown)
            if to_run and meant == "ALLOWED_CHATS" and meant not in chosen:
                raise BadSetting(f"{warnings[-1]} Rename it, or remove it to let every chat play.")
    if (database := chosen.get("DATABASE_PATH")) and not database.is_quoted:
        _refuse_comment(database.value)
    misnamed = next((name for name in _MISNAMED if _has_settings(env_file.with_name(name))), None)
    if misnamed:
        warnings.append(f"{misnamed} is not read. Rename it to {env_file.name}.")
    return Given({name: entry.value for name, entry in chosen.items()}, tuple(warnings), misnamed)


def _bare(text: str) -> str:
    """Drop the quotes that Windows' `set`, Docker's env files and word processors leave in."""
    text = text.strip()
    return text[1:-1].strip() if len(text) >= 2 and text[0] + text[-1] in _QUOTES else text


def _refuse_comment(text: str) -> None:
    """Stop if DATABASE_PATH seems to include a comment.

    Docker and systemd leave a trailing comment in the value, which would then name a new, empty
    database.

    A real file or folder may have a # in its name, so only what does not exist yet is judged.
    """
    path = Path(os.path.expanduser(text))  # noqa: PTH111 - pathlib's raises for an unknown user
    existing = next(filter(os.path.exists, (path, *path.parents)), path)
    if _NOT_A_PATH.search(path.relative_to(existing).as_posix()):
        raise BadSetting(
            f"DATABASE_PATH has a comment or a stray quote in its value, and there is no database "
            f"named {text!r}. Leave only the path, and put the comment on a line of its own."
        )


def _has_settings(path: Path) -> bool:
    with suppress(OSError):
        data = path.read_bytes().replace(b"\0", b"") if path.is_file() else b""
        return any(name.encode() in data for name in NAMES)
    return False
