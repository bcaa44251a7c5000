"""What Telegram shows of the bot itself: its command menus, its descriptions and its picture."""

import json
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    InputProfilePhotoStatic,
)
from telegram.error import BadRequest, Forbidden, InvalidToken, RetryAfter

from bot.running.clock import Clock
from bot.running.retry import pause_asked, retry
from bot.screens import pages
from bot.screens.pictures import picture
from bot.screens.texts import LANGUAGES, texts_for
from storage import facts
from storage.database import Database

log = logging.getLogger(__name__)
MENU = ("newgame", "daily", "board", "rules", "top", "settings", "help")
# Telegram takes two-letter codes, and None for all other languages.
_CODES = (*dict.fromkeys(language[:2] for language in LANGUAGES), None)
# The library raises `InvalidToken` for any 404, and an older Bot API server answers 404 to a
# method that it does not know.
_REJECTED = (BadRequest, Forbidden, InvalidToken)


async def publish(bot: Bot, database: Database, clock: Clock) -> None:
    """Set the bot's profile and menus.

    Each step is saved once it is done, so a later start makes only the calls that are left.
    """
    # The descriptions and the picture are set only once, so that the owner can remove them.
    done = f"profile of {bot.id}"
    if not await database.read(partial(facts.get, name=done)):
        await _attempt("description", partial(_describe, bot), clock)
        await _attempt("short description", partial(_describe_briefly, bot), clock)
        await _attempt("picture", partial(_set_picture, bot), clock)
        await database.write(partial(facts.put, name=done, value=1))
    # The menus come last, since Telegram may ask for a wait of many minutes between changes.
    for code in _CODES:
        described = pages.descriptions(texts_for(code))
        menu = [(name, described[name]) for name in MENU]
        sent, words = f"menu of {bot.id} in {code or 'any language'}", json.dumps(menu)
        if await database.read(partial(facts.get, name=sent)) == words:
            continue
        if await _attempt("menu", partial(_set_menu, bot, code, menu), clock):
            await database.write(partial(facts.put, name=sent, value=words))


async def _attempt(what: str, call: Callable[[], Awaitable[None]], clock: Clock) -> bool:
    """Retry the call until Telegram accepts or rejects it. Returns whether it was accepted."""

    def tell(error: Exception) -> None:
        if isinstance(error, RetryAfter):
            wait = pause_asked(error)
            log.warning("Telegram asks to wait %.0f s with the bot's %s. Games go on", wait, what)

    try:
        await retry(call, clock, unless=_REJECTED, longest=600, tell=tell)
    except _REJECTED as error:
        log.warning("Telegram refused the bot's %s: %s", what, error)
        return False
    return True


async def _set_menu(bot: Bot, code: str | None, menu: list[tuple[str, str]]) -> None:
    """Set the menu for private chats and groups, where it hides any default menu.

    A menu that another program left for admins would hide ours from them, so that one is deleted.
    """
    for scope in (BotCommandScopeAllPrivateChats(), BotCommandScopeAllGroupChats()):
        await bot.set_my_commands(menu, scope, code)
    admins = BotCommandScopeAllChatAdministrators()
    if await bot.get_my_commands(admins, code):  # Telegram limits changes, but not reading
        await bot.delete_my_commands(admins, code)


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
    """Write our description in each language that has none.

    If the owner has written one for all languages, nothing is written, since ours would hide it.
    """
    if not await read(None):
        for code in _CODES:
            if not await read(code):
                await write(words(code), code)


async def _set_picture(bot: Bot) -> None:
    if not (await bot.get_user_profile_photos(bot.id, limit=1)).total_count:
        await bot.set_my_profile_photo(InputProfilePhotoStatic(picture("profile")))
