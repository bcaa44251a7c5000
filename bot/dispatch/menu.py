"""The command menu, in every language."""

import logging

from telegram import Bot, BotCommand
from telegram.error import BadRequest, TelegramError

from bot.clock import Clock, backoff
from bot.handlers.routes import COMMANDS
from bot.screens.texts import LANGUAGES, texts_for

log = logging.getLogger(__name__)


async def register(bot: Bot, clock: Clock) -> None:
    """None is the menu for all other languages. Telegram takes only two-letter codes."""
    for language in (None, *(code for code in LANGUAGES if len(code) == 2)):
        t, failures = texts_for(language), 0
        menu = [BotCommand(c.name, c.describe(t)) for c in COMMANDS if c.in_menu and c.describe]
        while True:
            try:
                await bot.set_my_commands(menu, language_code=language)
                break
            except BadRequest as error:
                log.warning("Telegram refused the command menu (%s): %s", t.language, error)
                break
            except TelegramError:
                failures += 1
                await clock.sleep(backoff(failures, longest=600))
