"""Telegram's users."""

from dataclasses import dataclass
from typing import Any


@dataclass(eq=False, slots=True)
class Person:
    """A user or a bot. Assigning to a field renames them, or changes their app's language."""

    id: int
    name: str
    language: str | None = None
    last_name: str | None = None
    username: str | None = None
    is_bot: bool = False

    def to_json(self) -> dict[str, Any]:
        user: dict[str, Any] = {"id": self.id, "is_bot": self.is_bot, "first_name": self.name}
        if self.last_name:
            user["last_name"] = self.last_name
        if self.username:
            user["username"] = self.username
        if self.language:
            user["language_code"] = self.language
        return user


# Everyone who hides behind a group or a channel shares one of these two senders.
ANONYMOUS_ADMIN = Person(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL = Person(136817688, "Channel", username="Channel_Bot", is_bot=True)
# A channel's posts reach its discussion group from this one.
TELEGRAM = Person(777000, "Telegram")
