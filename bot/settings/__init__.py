"""What the owner of a bot can set."""

from bot.settings.values import Settings

__all__ = ["Settings"]
