"""The command menu, in every language."""

import logging
from functools import partial

from telegram import Bot, BotCommand
from telegram.error import BadRequest

from bot.clock import Clock
from bot.retry import retry
from bot.screens import pages
from bot.screens.texts import LANGUAGES, texts_for

log = logging.getLogger(__name__)
MENU = ("newgame", "board", "rules", "top", "settings", "help")


async def register(bot: Bot, clock: Clock) -> None:
    """None is the menu for all other languages. Telegram takes only two-letter codes."""
    for language in (None, *(code for code in LANGUAGES if len(code) == 2)):
        described = pages.descriptions(texts_for(language))
        menu = [BotCommand(name, described[name]) for name in MENU]
        call = partial(bot.set_my_commands, menu, language_code=language)
        try:
            await retry(call, clock, unless=(BadRequest,), longest=600)
        except BadRequest as error:
            log.warning("Telegram refused the command menu (%s): %s", language, error)
