"""Turns the text of each setting into its value, or says what the text should be."""

import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

from bot.settings.values import DEFAULT_DATABASE, BadSetting, Settings


def settings(values: Mapping[str, str]) -> Settings:
    """Check everything that running the bot needs."""
    if "TELEGRAM_BOT_TOKEN" not in values:
        raise BadSetting("TELEGRAM_BOT_TOKEN is not set.")
    result = Settings(**{_CHECKS[name][0]: _checked(name, text) for name, text in values.items()})
    if result.webhook_url and not result.webhook_secret:
        raise BadSetting("WEBHOOK_URL needs WEBHOOK_SECRET too: a long random word of your own.")
    if result.webhook_url and not result.listen:
        raise BadSetting("WEBHOOK_URL needs HTTP_LISTEN too: the port that it is forwarded to.")
    return result


def database_path(values: Mapping[str, str]) -> Path:
    """Check this setting alone, for the commands that never call Telegram."""
    return Path(_checked("DATABASE_PATH", values.get("DATABASE_PATH", str(DEFAULT_DATABASE))))


def telegram_id(text: str) -> int | None:
    """A chat's or a person's id, if the text is one."""
    # Phones and word processors turn a minus into a dash.
    plain = re.sub("[−–—]", "-", text.strip())
    return int(plain) if re.fullmatch(r"-?[1-9][0-9]{0,17}", plain) else None


def _checked(name: str, text: str) -> Any:
    _, parse, wanted = _CHECKS[name]
    with suppress(ValueError, RuntimeError):  # pathlib raises the second for an unknown ~user
        return parse(text)
    if re.search(r"(^|\s)#|#[^@]*$", text):  # a # before an @ is in a password
        raise BadSetting(
            f"{name} has a comment (# …) in its value. Put the comment on a line of its own."
        )
    raise BadSetting(f"{name} should be {wanted}.")


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _match(pattern: str, text: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, text):
        return found
    raise ValueError


def _address(text: str, *schemes: str) -> SplitResult:
    parts = urlsplit(text)
    _require(text.isprintable() and " " not in text and not parts.fragment)
    _require(parts.scheme in schemes and parts.hostname and parts.port != 0)
    return parts


def _api_url(text: str) -> str:
    parts = _address(text, "http", "https")
    _require(not parts.query and not re.search(r"/bot([0-9]+:.*)?/*$", parts.path))
    return parts.geturl().rstrip("/")


def _path(text: str) -> Path:
    _require(not re.search(r"^:memory:$|[/\\]$|[\x00-\x1f]|://", text))
    os.fsencode(text)  # fails on letters that the system's locale lacks
    return Path(text).expanduser()


def _proxy(text: str) -> str:
    # In curl, socks5h asks the proxy to look host names up. Our SOCKS5 always does that.
    parts = _address(re.sub(r"(?i)^socks5h:", "socks5:", text), "http", "socks4", "socks5")
    _require(parts.port)
    return parts.geturl()


def _chats(text: str) -> frozenset[int | None]:
    chats = frozenset(map(telegram_id, re.findall(r"[^\s,;\[\]]+", text)))
    _require(chats and None not in chats)
    return chats


def _webhook_url(text: str) -> str:
    parts = _address(text, "http", "https")
    if parts.scheme == "http" and parts.hostname != "localhost":
        _require(ipaddress.ip_address(parts.hostname or "").is_loopback)
    return text


def _listen(text: str) -> tuple[str, int]:
    found = _match(r"(?:([A-Za-z0-9.-]+):|\[([0-9A-Fa-f:.]+)\]:)?([0-9]{1,5})", text)
    _require(0 < int(found[3]) < 65536)
    return found[1] or found[2] or "127.0.0.1", int(found[3])


# For each setting: its field in `Settings`, a function that returns its value or raises
# `ValueError`, and the words that complete "NAME should be …".
_CHECKS: dict[str, tuple[str, Callable[[str], object], str]] = {
    "TELEGRAM_BOT_TOKEN": (
        "token",
        # The token is part of each request's path, and /bot<token>/test/ is the test environment.
        lambda text: _match("[0-9]+:[A-Za-z0-9_-]+(/test)?", text)[0],
        "digits, a colon, then letters and digits, with no spaces. Copy it again from @BotFather",
    ),
    "TELEGRAM_API_URL": (
        "api_url",
        _api_url,
        "the server's root, like http://127.0.0.1:8081, without /bot or a token",
    ),
    "DATABASE_PATH": (
        "database_path",
        _path,
        "a file's path, like games.db, with no unknown ~user and no letters that the locale lacks",
    ),
    "GROUP_CALLS_PER_MINUTE": (
        "group_calls_per_minute",
        lambda text: int(_match("[0-9]{1,9}", text)[0]),
        "a whole number, like 20; 0 for no pacing",
    ),
    "TELEGRAM_PROXY": (
        "proxy",
        _proxy,
        (
            "like socks5://user:password@host:1080 or http://host:3128, and not an MTProto proxy. "
            "In a password, write / ? # as %2F %3F %23"
        ),
    ),
    "ALLOWED_CHATS": ("allowed_chats", _chats, "chat ids with commas between, like -100123,4567"),
    "WEBHOOK_URL": ("webhook_url", _webhook_url, "a public https address, like https://a.example"),
    "WEBHOOK_SECRET": (
        "webhook_secret",
        lambda text: _match("[A-Za-z0-9_-]{1,256}", text)[0],
        "up to 256 Latin letters, digits, _ and -",
    ),
    "HTTP_LISTEN": ("listen", _listen, "a port, like 8080, or host:port, like 0.0.0.0:8080"),
    "LOG_LEVEL": (
        "log_level",
        lambda text: _match("DEBUG|INFO|WARNING|ERROR", text.upper())[0],
        "DEBUG, INFO, WARNING or ERROR",
    ),
    "OWNER_ID": (
        "owner_id",
        lambda text: int(_match("[1-9][0-9]{0,17}", text)[0]),
        "your Telegram id, a number. Send /id to the bot to see it",
    ),
}
