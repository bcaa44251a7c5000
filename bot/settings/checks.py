"""Turns the text of each setting into its value, or says what is wrong with it."""

import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, urlsplit

from bot.settings.values import DEFAULT_DATABASE, BadSetting, Settings

T = TypeVar("T")
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")


def settings(values: Mapping[str, str]) -> Settings:
    """Check everything that running the bot needs."""
    if "TELEGRAM_BOT_TOKEN" not in values:
        raise BadSetting("TELEGRAM_BOT_TOKEN is not set.")
    result = Settings(**_fields(values))
    if result.webhook_url and not result.webhook_secret:
        raise BadSetting("WEBHOOK_URL needs WEBHOOK_SECRET too: a long random word of your own.")
    if result.webhook_url and not result.listen:
        raise BadSetting("WEBHOOK_URL needs HTTP_LISTEN too: the port that it is forwarded to.")
    return result


def database_path(values: Mapping[str, str]) -> Path:
    """Check this setting alone, for the commands that never call Telegram."""
    text = values.get("DATABASE_PATH")
    return _checked("DATABASE_PATH", text, _path) if text else DEFAULT_DATABASE


def telegram_id(text: str) -> int | None:
    """A chat's or a person's id, if the text is one."""
    # Phones and word processors turn a minus into a dash.
    plain = re.sub("[−–—]", "-", text.strip())
    return int(plain) if re.fullmatch(r"-?[1-9][0-9]{0,17}", plain) else None


def _fields(values: Mapping[str, str]) -> dict[str, Any]:
    return {
        field: _checked(name, values[name], check)
        for name, (field, check) in _CHECKS.items()
        if name in values
    }


def _checked(name: str, text: str, check: Callable[[str], T]) -> T:
    try:
        return check(text)
    except BadSetting:
        if re.search(r"(^|\s)#|#[^@]*$", text):  # a # before an @ is in a password
            raise BadSetting(
                f"{name} has a comment (# …) in its value. Put the comment on a line of its own."
            ) from None
        raise


def _token(text: str) -> str:
    if re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", text):
        return text
    raise BadSetting(
        "TELEGRAM_BOT_TOKEN should be digits, a colon, then letters and digits, with no spaces. "
        "Copy it again from @BotFather."
    )


def _address(text: str) -> SplitResult | None:
    if not text.isprintable() or " " in text:
        return None
    try:
        parts = urlsplit(text)
        return parts if parts.hostname and parts.port != 0 and not parts.fragment else None
    except ValueError:
        return None


def _api_url(text: str) -> str:
    parts = _address(text)
    if not parts or parts.scheme not in {"http", "https"} or parts.query:
        raise BadSetting("TELEGRAM_API_URL should be an address like http://127.0.0.1:8081.")
    if re.search(r"/bot([0-9]+:.*)?/*$", parts.path):
        raise BadSetting("TELEGRAM_API_URL should be the server's root, without /bot or a token.")
    return parts.geturl().rstrip("/")


def _path(text: str) -> Path:
    if text == ":memory:" or text.endswith(("/", "\\")) or re.search(r"[\x00-\x1f]|://", text):
        raise BadSetting(f"DATABASE_PATH should be the path of a file, like {DEFAULT_DATABASE}.")
    try:
        os.fsencode(text)
        return Path(text).expanduser()
    except UnicodeError:
        raise BadSetting("DATABASE_PATH has letters that this system's locale lacks.") from None
    except RuntimeError:
        raise BadSetting("DATABASE_PATH starts with ~, but no such home folder is known.") from None


def _calls(text: str) -> int:
    if re.fullmatch(r"[0-9]{1,9}", text):
        return int(text)
    raise BadSetting("GROUP_CALLS_PER_MINUTE should be a whole number, like 20; 0 for no pacing.")


def _proxy(text: str) -> str:
    if re.search(r"^(tg:|mtproto)|t\.me/(proxy|socks)", text, re.IGNORECASE):
        raise BadSetting(
            "TELEGRAM_PROXY is a link for Telegram's apps, and bots cannot use MTProto proxies. "
            "Give a SOCKS or HTTP proxy, like socks5://user:password@host:1080."
        )
    # In curl, socks5h asks the proxy to look host names up. Our SOCKS5 always does that.
    parts = _address(re.sub(r"(?i)^socks5h:", "socks5:", text))
    if parts and parts.scheme in {"http", "socks4", "socks5"} and parts.port:
        return parts.geturl()
    raise BadSetting(
        "TELEGRAM_PROXY should look like socks5://host:1080 or http://user:password@host:3128, "
        "with a port. In a password, write / ? # as %2F %3F %23."
    )


def _chats(text: str) -> frozenset[int]:
    chats = set()
    for place, word in enumerate(re.findall(r"[^\s,;\[\]]+", text) or [""], 1):
        if not (chat := telegram_id(word)):
            raise BadSetting(
                "ALLOWED_CHATS should be chat ids with commas between, like -1001234567890,4567. "
                f"Its item {place} is not an id."
            )
        chats.add(chat)
    return frozenset(chats)


def _webhook_url(text: str) -> str:
    parts = _address(text)
    if parts and (parts.scheme == "https" or (parts.scheme == "http" and _is_loopback(parts))):
        return text
    raise BadSetting("WEBHOOK_URL should be a public https address, like https://bot.example/hook.")


def _is_loopback(parts: SplitResult) -> bool:
    try:
        return ipaddress.ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return parts.hostname == "localhost"


def _webhook_secret(text: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9_-]{1,256}", text):
        return text
    raise BadSetting("WEBHOOK_SECRET should be up to 256 Latin letters, digits, _ and -.")


def _listen(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:([A-Za-z0-9.-]+):|\[([0-9A-Fa-f:.]+)\]:)?([0-9]{1,5})", text)
    if found and 0 < int(found[3]) < 65536:
        return found[1] or found[2] or "127.0.0.1", int(found[3])
    raise BadSetting("HTTP_LISTEN should be a port, like 8080, or host:port, like 0.0.0.0:8080.")


def _owner(text: str) -> int:
    if (person := telegram_id(text)) and person > 0:
        return person
    raise BadSetting(
        "OWNER_ID should be your Telegram id, a number. Send /id to the bot to see it."
    )


def _level(text: str) -> str:
    if text.upper() in _LEVELS:
        return text.upper()
    raise BadSetting(f"LOG_LEVEL should be one of {', '.join(_LEVELS)}.")


_CHECKS: dict[str, tuple[str, Callable[[str], object]]] = {
    "TELEGRAM_BOT_TOKEN": ("token", _token),
    "TELEGRAM_API_URL": ("api_url", _api_url),
    "DATABASE_PATH": ("database_path", _path),
    "GROUP_CALLS_PER_MINUTE": ("group_calls_per_minute", _calls),
    "TELEGRAM_PROXY": ("proxy", _proxy),
    "ALLOWED_CHATS": ("allowed_chats", _chats),
    "WEBHOOK_URL": ("webhook_url", _webhook_url),
    "WEBHOOK_SECRET": ("webhook_secret", _webhook_secret),
    "HTTP_LISTEN": ("listen", _listen),
    "LOG_LEVEL": ("log_level", _level),
    "OWNER_ID": ("owner_id", _owner),
}
