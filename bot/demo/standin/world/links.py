"""Links that open a bot's private chat, where the app then sends `/start` with their payload."""

import re

PAYLOAD = re.compile(r"[A-Za-z0-9_-]{1,64}")
_START_LINK = re.compile(rf"(?:https?://)?t\.me/(\w+)\?start=({PAYLOAD.pattern})")


def start_payload(url: str, username: str | None) -> str | None:
    """The payload, or None unless this is a valid start link of the bot with that username."""
    link = _START_LINK.fullmatch(url)
    return link[2] if link and link[1].lower() == (username or "").lower() else None
