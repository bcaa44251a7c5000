"""What the owner of a bot can set: read from the environment, then from `.env`."""

from bot.settings.checks import database_path, settings
from bot.settings.sources import Given, gather
from bot.settings.values import BadSetting, Settings

__all__ = ["BadSetting", "Given", "Settings", "database_path", "gather", "settings"]
