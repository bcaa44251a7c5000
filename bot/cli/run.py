"""`pizza-marathon run`: the bot itself."""

import argparse
import gc
import os
import sys
from typing import TYPE_CHECKING

from bot.cli.command import ENV_FILE, Failure

if TYPE_CHECKING:
    from bot.settings import Settings

SUMMARY = "run the bot"
DETAILS = """\
Run the bot until Ctrl-C. Settings come from the environment, then from .env in the
current folder. On a terminal, a missing token is asked for and saved."""
EXAMPLE = "pizza-marathon run"

HOW_TO_START = (
    "TELEGRAM_BOT_TOKEN is not set. Get a token from @BotFather in Telegram and put it in .env, "
    "or run this command on a terminal to be guided."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="only check the settings, the token and the solver"
    )


def run(args: argparse.Namespace) -> int:
    from bot.settings import BadSetting
    from storage.files import Unusable, require_sqlite

    try:
        require_sqlite()
        settings = _settings(greet=not args.check)
    except (BadSetting, Unusable) as error:
        raise Failure(error) from None
    if args.check:
        from bot.cli.first_run import check

        check(settings)
        _check_the_solver()
    else:
        _serve(settings)
    return 0


def _settings(greet: bool) -> "Settings":
    """Read the settings, ask for a missing token, and set the log up to keep their secrets."""
    from bot.running import logs
    from bot.settings import gather, settings

    logs.set_up()
    given = gather(os.environ, ENV_FILE)
    if "TELEGRAM_BOT_TOKEN" in given.values:
        result = settings(given.values)
    elif given.misnamed:
        raise Failure(
            f"TELEGRAM_BOT_TOKEN is not set: {given.misnamed} is not read. Rename it to {ENV_FILE}."
        )
    elif sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty():
        from bot.cli.first_run import ask_for_token

        result = ask_for_token(given.values, ENV_FILE, greet)
    else:
        raise Failure(" ".join([HOW_TO_START, *given.warnings]))
    logs.set_up(result.log_level, logs.secrets_of(result))
    for warning in given.warnings:
        logs.log.warning(warning)
    return result


def _check_the_solver() -> None:
    import asyncio

    from bot.running.clock import Clock
    from bot.solver import Supervisor, Unavailable

    async def ask_one_question() -> None:
        supervisor = Supervisor(Clock())
        try:
            await supervisor.try_a_worker()
        finally:
            await supervisor.clean_up()

    try:
        asyncio.run(ask_one_question())
    except Unavailable as error:
        raise Failure(f"The solver, for computers, hints and reviews, fails: {error}") from None
    print("The solver answers.")


def _serve(settings: "Settings") -> None:
    from bot.app import App
    from bot.cli.signals import run_until_stopped
    from bot.running.uptime import CannotRun

    # At its default threshold the garbage collector would run on nearly every tap, to no use.
    gc.set_threshold(10_000)
    try:
        run_until_stopped(lambda stop: App(settings).run(stop))
    except CannotRun as error:
        raise Failure(error) from None
