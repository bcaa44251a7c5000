"""The settings as the rest of the bot sees them: checked, typed and frozen."""

from dataclasses import dataclass, field
from pathlib import Path

NAMES = (
    "TELEGRAM_BOT_TOKEN",
    "TELEGRAM_API_URL",
    "DATABASE_PATH",
    "GROUP_CALLS_PER_MINUTE",
    "TELEGRAM_PROXY",
    "ALLOWED_CHATS",
    "WEBHOOK_URL",
    "WEBHOOK_SECRET",
    "HTTP_LISTEN",
    "LOG_LEVEL",
    "OWNER_ID",
)
DEFAULT_DATABASE = Path("pizza-marathon.db")


class BadSetting(Exception):
    """Names the setting and the cure in one line. It never shows a value that may be secret."""


@dataclass(frozen=True, slots=True)
class Settings:
    """`.env.example` explains each of these. Those that may hold a secret stay out of `repr`."""

    token: str = field(repr=False)  # ends in /test for Telegram's test environment
    api_url: str = "https://api.telegram.org"
    database_path: Path = DEFAULT_DATABASE
    group_calls_per_minute: int = 20  # 0 turns pacing off
    proxy: str | None = field(default=None, repr=False)
    allowed_chats: frozenset[int] = frozenset()  # empty allows every chat
    webhook_url: str | None = None
    webhook_secret: str | None = field(default=None, repr=False)
    listen: tuple[str, int] | None = None
    log_level: str = "INFO"
    owner_id: int | None = None
