"""The first run on a terminal: from no token to a checked and saved one."""

import asyncio
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from telegram import Bot, User
from telegram.error import InvalidToken, TelegramError

from bot.cli.command import Failure
from bot.network.complaints import complaint
from bot.network.transport import Transport
from bot.screens.links import add_to_group
from bot.settings import Settings, envfile, settings

STEPS = """\
Your bot needs a token from Telegram. Getting one takes a minute:

  1. Open https://t.me/BotFather in Telegram and send /newbot.
  2. Give the bot a name, and then a username that ends in "bot".
  3. Copy BotFather's last message, or just the token in it.
"""
REFUSED = "Telegram does not accept this token. Copy it again from @BotFather."
INLINE_IS_OFF = "To play in any chat, send /setinline to @BotFather, and then restart the bot."

# In a pasted message only a long token counts, so that a time like 12:30 is not taken for one.
# A token that has the line to itself may be short.
_TOKEN = re.compile(r"[0-9]{5,}:[A-Za-z0-9_-]{30,}|^[0-9]+:[A-Za-z0-9_-]{3,}$")


def ask_for_token(values: Mapping[str, str], env_file: Path, greet: bool) -> Settings:
    """Ask for a token and save it. `greet` also prints whose it is, as `check` does."""
    # The other settings are checked first, so that a mistake in them shows before any typing.
    others = settings({**values, "TELEGRAM_BOT_TOKEN": "0:pending"})
    print(STEPS)
    while True:
        candidate = replace(others, token=_read_token())
        try:
            outcome = _greeting(asyncio.run(_get_me(candidate)))
        except InvalidToken:
            print(f"\n{REFUSED}")
            continue
        except TelegramError as error:
            # The token is saved anyway, since the fault is the network's and not the token's.
            outcome = f"The token is not checked yet. {complaint(error)}"
        finally:
            _discard_input()
        envfile.save(env_file, "TELEGRAM_BOT_TOKEN", candidate.token)
        print(f"\nThe token is saved in {env_file.absolute()}.")
        if greet:
            print(f"{outcome}\n")
        return candidate


def check(settings: Settings) -> None:
    try:
        print(_greeting(asyncio.run(_get_me(settings))))
    except InvalidToken:
        raise Failure(f"TELEGRAM_BOT_TOKEN: {REFUSED}") from None
    except TelegramError as error:
        raise Failure(complaint(error)) from None


def find_token(line: str) -> str | None:
    found = _TOKEN.search(line.strip())
    return found[0] if found else None


async def _get_me(settings: Settings) -> User:
    async with Transport(settings.proxy) as transport:
        bot = Bot(
            settings.token,
            base_url=f"{settings.api_url}/bot",
            request=transport,
            get_updates_request=transport,
        )
        return await bot.get_me()


def _greeting(me: User) -> str:
    name = me.username or ""
    whose = f"The token is @{name}'s. Add the bot to your group: {add_to_group(name)}"
    return whose if me.supports_inline_queries else f"{whose}\n{INLINE_IS_OFF}"


def _read_token() -> str:
    print("Paste it here and press Enter: ", end="", flush=True)
    # Read as bytes: a paste in any encoding has the same ASCII token in it.
    while line := sys.stdin.buffer.readline():
        if token := find_token(line.decode("ascii", errors="replace")):
            return token
        if not _more_is_coming():
            print("No token yet. It looks like 123456789:AAF… Paste it: ", end="", flush=True)
    raise Failure("\nNo token was given, so TELEGRAM_BOT_TOKEN is still not set.")


def _more_is_coming() -> bool:
    """Whether the line just read was one of many, pasted together."""
    if sys.platform == "win32":
        import msvcrt

        return bool(msvcrt.kbhit())
    import select

    return bool(select.select([sys.stdin], [], [], 0.2)[0])


def _discard_input() -> None:
    """The rest of a pasted message would go to the shell later, which would try to run it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
