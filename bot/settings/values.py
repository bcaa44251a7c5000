"""The settings as the rest of the bot sees them: checked, typed and frozen."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Settings:
    """`.env.example` explains each of these. Those that may hold a secret stay out of `repr`."""

    token: str = field(repr=False)
    api_url: str = "https://api.telegram.org"
    database_path: Path = Path("pizza-marathon.db")
    group_calls_per_minute: int = 20  # 0 turns pacing off
    proxy: str | None = field(default=None, repr=False)
    allowed_chats: frozenset[int] = frozenset()  # empty allows every chat
    webhook_url: str | None = None
    webhook_secret: str | None = field(default=None, repr=False)
    listen: tuple[str, int] | None = None
    log_level: str = "INFO"
