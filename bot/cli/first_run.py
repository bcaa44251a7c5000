"""The first run on a terminal: asks for a token in the system's language, checks and saves it."""

import asyncio
import re
import sys
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from telegram import Bot, User
from telegram.error import InvalidToken, NetworkError, TelegramError, TimedOut

from bot.cli.command import Failure
from bot.cli.language import terminal_texts
from bot.network.complaints import complaint
from bot.network.transport import Transport
from bot.screens.links import add_to_group
from bot.screens.texts import Texts
from bot.settings import Settings, envfile, settings

# In a pasted message only a long token counts, so that a time like 12:30 is not taken for one.
# A token that has the line to itself may be short. With /test it is for the test environment.
_TOKEN = re.compile(r"[0-9]{5,}:[A-Za-z0-9_-]{30,}(/test\b)?|^[0-9]+:[A-Za-z0-9_-]{3,}(/test)?$")
_EXAMPLE = "123456789:AAF..."


def ask_for_token(values: Mapping[str, str], env_file: Path, greet: bool) -> Settings:
    """Ask for a token and save it. With `greet`, also print which bot it belongs to."""
    # The other settings are checked first, so that a mistake in them shows before any typing.
    others = settings({**values, "TELEGRAM_BOT_TOKEN": "0:pending"})
    t = terminal_texts()
    print(_steps(t))
    while True:
        candidate = replace(others, token=_read_token(t))
        try:
            outcome = _greeting(asyncio.run(_get_me(candidate)), t)
        except InvalidToken:
            print(f"\n{_token_rejected(t)}")
            continue
        except TelegramError as error:
            # The token is saved anyway, since the fault is the network's and not the token's.
            outcome = _unchecked(error, t)
        finally:
            _discard_input()
        _save(candidate.token, env_file, t)
        if greet:
            print(f"{outcome}\n")
        return candidate


def check(settings: Settings) -> None:
    """Print which bot the token belongs to, or fail with the reason why Telegram does not say."""
    t = terminal_texts()
    try:
        print(_greeting(asyncio.run(_get_me(settings)), t))
    except InvalidToken:
        raise Failure(f"TELEGRAM_BOT_TOKEN: {_token_rejected(t)}") from None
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


def _steps(t: Texts) -> str:
    # Translators: this and the next lines are for a terminal, so keep to plain punctuation.
    title = t.text("Your bot needs a token from Telegram. Getting one takes a minute:")
    steps = (
        t.text("Open {link} in Telegram and send /newbot.", link="https://t.me/BotFather"),
        t.text('Give the bot a name, and then a username that ends in "bot".'),
        t.text("Copy BotFather's last message, or just the token in it."),
    )
    return f"{title}\n\n" + "".join(f"  {n}. {step}\n" for n, step in enumerate(steps, 1))


def _read_token(t: Texts) -> str:
    print(t.text("Paste it here and press Enter:"), end=" ", flush=True)
    # Read as bytes: a paste in any encoding has the same ASCII token in it.
    while line := sys.stdin.buffer.readline():
        if token := find_token(line.decode("ascii", errors="replace")):
            return token
        if not _more_is_coming():
            again = t.text("No token yet. It looks like {token} Paste it:", token=_EXAMPLE)
            print(again, end=" ", flush=True)
    raise Failure("\n" + t.text("No token was given, so TELEGRAM_BOT_TOKEN is still not set."))


def _save(token: str, env_file: Path, t: Texts) -> None:
    file = env_file.absolute()
    try:
        envfile.save(file, "TELEGRAM_BOT_TOKEN", token)
    except OSError as error:
        reason = t.text("Cannot save {file}: {cause}.", file=file, cause=error.strerror)
        raise Failure(reason) from None
    print("\n" + t.text("The token is saved in {file}.", file=file))


def _greeting(me: User, t: Texts) -> str:
    name = me.username or ""
    link = add_to_group(name)
    whose = t.text(
        "The token is @{name}'s. Add the bot to your group: {link}", name=name, link=link
    )
    tip = t.text("To play in any chat, send /setinline to @BotFather, and then restart the bot.")
    return whose if me.supports_inline_queries else f"{whose}\n{tip}"


def _token_rejected(t: Texts) -> str:
    return t.text("Telegram does not accept this token. Copy it again from @BotFather.")


def _unchecked(error: TelegramError, t: Texts) -> str:
    """The technical cause stays in English, as it is in the log."""
    if type(error) not in {NetworkError, TimedOut}:  # a proxy would not help with the others
        return t.text("The token is not checked yet. {cause}", cause=complaint(error))
    return t.text(
        "The token is not checked yet, because Telegram cannot be reached ({cause}). "
        "If Telegram is blocked where the bot runs, set TELEGRAM_PROXY.",
        cause=error,
    )


def _more_is_coming() -> bool:
    """Whether the line just read was one of many, pasted together."""
    if sys.platform == "win32":
        import msvcrt

        return bool(msvcrt.kbhit())
    import select

    return bool(select.select([sys.stdin], [], [], 0.2)[0])


def _discard_input() -> None:
    """Drop the rest of a pasted message, or the shell would get it later and try to run it."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
