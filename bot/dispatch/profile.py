"""What Telegram shows of the bot itself: its command menus, its descriptions and its picture."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import product

from telegram import (
    Bot,
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    InputProfilePhotoStatic,
)
from telegram.error import BadRequest, Forbidden, InvalidToken

from bot.clock import Clock
from bot.retry import retry
from bot.screens import pages
from bot.screens.pictures import picture
from bot.screens.texts import LANGUAGES, texts_for
from storage import facts
from storage.database import Database

log = logging.getLogger(__name__)
MENU = ("newgame", "board", "rules", "top", "settings", "help")
# Telegram takes two-letter codes, and None for all other languages.
_CODES = (*dict.fromkeys(language[:2] for language in LANGUAGES), None)
# A menu that an earlier program left in a narrower scope would hide the default one.
_NARROWER: tuple[BotCommandScope, ...] = (
    BotCommandScopeAllPrivateChats(),
    BotCommandScopeAllGroupChats(),
    BotCommandScopeAllChatAdministrators(),
)
# So would one that it left for a language that we lack. Telegram cannot list a bot's menus, so
# they are deleted unseen, for the common languages of its apps.
_COMMON = (
    "ar be ca cs de en es fa fi fr he hi hr hu id it ja kk ko ms nb nl pl pt ro ru sk sr sv tr uk "
    "uz vi zh"
)
# The library raises `InvalidToken` for any 404, and an older Bot API server answers 404 to a
# method that it does not know.
_REFUSED = (BadRequest, Forbidden, InvalidToken)


async def publish(bot: Bot, database: Database, clock: Clock) -> None:
    async def attempt(what: str, call: Callable[[], Awaitable[object]]) -> None:
        try:
            await retry(call, clock, unless=_REFUSED, longest=600)
        except _REFUSED as error:
            log.warning("Telegram refused the bot's %s: %s", what, error)

    for scope in (None, *_NARROWER):
        for code in _CODES:
            described = pages.descriptions(texts_for(code))
            menu = [BotCommand(name, described[name]) for name in MENU]
            await attempt("menu", partial(bot.set_my_commands, menu, scope, code))
    # The rest is done only once, so that an owner who clears something finds it clear.
    done = f"profile of {bot.id}"
    if not await database.read(partial(facts.get, name=done)):
        await attempt("description", partial(_describe, bot))
        await attempt("short description", partial(_describe_briefly, bot))
        await attempt("picture", partial(_set_picture, bot))
        for scope, code in product(_NARROWER, _COMMON.split()):
            if code not in _CODES:
                await attempt("menu", partial(bot.delete_my_commands, scope, code))
        await database.write(partial(facts.put, name=done, value=1))


async def _describe(bot: Bot) -> None:
    async def read(code: str | None) -> str:
        return (await bot.get_my_description(code)).description

    await _fill_in(read, bot.set_my_description, lambda code: pages.about(texts_for(code)))


async def _describe_briefly(bot: Bot) -> None:
    async def read(code: str | None) -> str:
        return (await bot.get_my_short_description(code)).short_description

    await _fill_in(read, bot.set_my_short_description, lambda code: pages.motto(texts_for(code)))


async def _fill_in(
    read: Callable[[str | None], Awaitable[str]],
    write: Callable[[str, str | None], Awaitable[bool]],
    words: Callable[[str | None], str],
) -> None:
    """If the owner has written one for all languages, ours in any language would hide it."""
    if not await read(None):
        for code in _CODES:
            if not await read(code):
                await write(words(code), code)


async def _set_picture(bot: Bot) -> None:
    if not (await bot.get_user_profile_photos(bot.id, limit=1)).total_count:
        await bot.set_my_profile_photo(InputProfilePhotoStatic(picture("profile")))
