"""Gathers the settings' text from the environment and `.env`, and notices slips on the way."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.settings import envfile
from bot.settings.spelling import is_slip_of, meant_by
from bot.settings.values import NAMES, BadSetting

# What `.env` turns into when an editor adds an extension, or a file manager refuses the dot.
_MISNAMED = (".env.txt", "env.txt", ".env.rtf", "env")
_QUOTES = ('""', "''", "“”", "‘’", "«»", "„“")
# The first release's settings. A `.env` that it read must not stop a later one.
_STOPPING = tuple(name for name in NAMES if name != "OWNER_ID")


@dataclass(frozen=True, slots=True)
class Given:
    """The settings that have a value, not yet checked, and what their owner should be told."""

    values: Mapping[str, str] = field(repr=False)
    warnings: tuple[str, ...] = ()
    misnamed: str | None = None  # a file that was probably meant to be `.env`


def gather(environment: Mapping[str, str], env_file: Path, *, to_run: bool = True) -> Given:
    """The environment wins over the file. An empty value counts as none.

    Near misses in the environment are looked for only when the bot is `to_run`, so that they
    never cost a backup.
    """
    entries = envfile.read(env_file)
    values: dict[str, str] = {}
    warnings = []
    for line, name, text in entries:
        if name in NAMES and (value := _bare(text)):
            if values.get(name, value) != value:
                warnings.append(f"{name} is set twice in {env_file.name}. Line {line} counts.")
            values[name] = value
    values |= {name: value for name in NAMES if (value := _bare(environment.get(name, "")))}
    warnings += [_unknown(entry, env_file, values) for entry in entries if entry.name not in NAMES]
    # `docker run --env-file` leaves a comment in the value. Every other setting's check refuses
    # one. A path may really have a #, and games may already be saved under that name.
    if re.search(r"(^|\s)#|#\s", path := values.get("DATABASE_PATH", "")):
        warnings.append(
            f"DATABASE_PATH seems to have a comment in its value, so the database is {path!r}. "
            "Put the comment on a line of its own. To keep the games, rename the file too."
        )
    if to_run:
        warnings += _near_misses(environment, values)
    misnamed = next((name for name in _MISNAMED if _has_settings(env_file.with_name(name))), None)
    if misnamed:
        warnings.append(f"{misnamed} is not read. Rename it to {env_file.name}.")
    return Given(values, tuple(warnings), misnamed)


def _bare(text: str) -> str:
    """Drop the quotes that Windows' `set`, Docker's env files and word processors leave in."""
    text = text.strip()
    if len(text) >= 2 and text[0] + text[-1] in _QUOTES:
        return text[1:-1].strip()
    return text


def _unknown(entry: envfile.Entry, env_file: Path, values: Mapping[str, str]) -> str:
    """Warn of a name that may be another program's. Stop if it is plainly one of ours, misspelt."""
    # A token pasted in the wrong place must not be echoed.
    name = entry.name if re.fullmatch(r"[\w.-]{1,30}", entry.name) else "The name"
    unknown = f"{name} in line {entry.line} of {env_file.name} is not a setting."
    # Running on would be worse than stopping: a misspelt ALLOWED_CHATS lets everyone in.
    for setting in _STOPPING:
        if entry.value and setting not in values and is_slip_of(setting, entry.name):
            raise BadSetting(f"{unknown} Did you mean {setting}?")
    if not (meant := meant_by(entry.name)):
        return unknown
    if meant == "ALLOWED_CHATS" and meant not in values:
        return f"{unknown} Did you mean {meant}? As it is, the bot is open to all."
    return f"{unknown} Did you mean {meant}?"


def _near_misses(environment: Mapping[str, str], values: Mapping[str, str]) -> Iterator[str]:
    """Other programs' names are here too, so only a miss that lets everyone in stops the start."""
    for name, text in environment.items():
        if name in NAMES or not _bare(text) or not (meant := meant_by(name)):
            continue
        # `repr` shows a stray space or an invisible character. A long name may hold a token.
        shown = repr(name) if len(name) <= 40 else "A long name"
        message = f"{shown} in the environment is not a setting. Did you mean {meant}?"
        if meant == "ALLOWED_CHATS" and meant not in values:
            raise BadSetting(f"{message} Rename it, or unset it to let every chat play.")
        yield message


def _has_settings(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            start = file.read(envfile.MAX_BYTES).replace(b"\0", b"")
    except OSError:
        return False
    return any(name.encode() in start for name in NAMES)
