"""Runs the contract against Telegram, or the Bot API at TELEGRAM_API_URL. It asks before it posts.

The token comes from TELEGRAM_BOT_TOKEN, or is asked for. With /test after it, the contract runs in
Telegram's test environment. Other arguments go to pytest.
"""

import argparse
import asyncio
import os
import re
import sys
from contextlib import suppress
from getpass import getpass
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.contract.target import TARGET, Target, connect

# A group takes 20 sends and edits a minute.
PAUSE = 3.2

PLAN = """\
This runs the contract tests against {url}.
It needs a bot, and a spare group that the bot is in and may write to.
There it posts 20 messages: short texts, a very long one and orange pictures, some with buttons.
It edits some of them, and deletes each when its test ends.
It makes 65 calls, {pause} s apart. It reads no updates, and changes no setting.
"""


def ask_for_target(pause):
    url = os.environ.get("TELEGRAM_API_URL", "").rstrip("/") or "https://api.telegram.org"
    print(PLAN.format(url=url, pause=pause))
    token = os.environ.get("TELEGRAM_BOT_TOKEN") or getpass("The bot's token (not shown): ").strip()
    if not re.fullmatch(r"\d+:[\w-]+(/test)?", token, re.ASCII):
        sys.exit("That is no token: a token is digits, a colon and letters, from @BotFather.")
    group = input("The group's id, such as -1001234567890: ").strip()
    if not re.fullmatch(r"-\d+", group):
        sys.exit("That is no group's id: a group's id is a negative number.")
    if input(f"Post in group {group}? [y/N] ").strip().lower() not in ("y", "yes"):
        sys.exit("Nothing was posted.")
    return Target(url, token, int(group), pause)


async def tidy_up(target):
    async with connect(target) as client:
        await client.tidy_up()


def main():
    parser = argparse.ArgumentParser("python -m tests.contract", description=__doc__)
    parser.add_argument("--pause", type=float, default=PAUSE, help="seconds before each call")
    options, for_pytest = parser.parse_known_args()
    try:
        target = ask_for_target(options.pause)
    except (EOFError, KeyboardInterrupt):
        sys.exit("\nNothing was posted.")

    def pytest_configure(config):
        config.stash[TARGET] = target

    # Workers would neither get the target nor share its pace, so there are none.
    arguments = [str(Path(__file__).parent), "-v", "--tb=short", "-p", "no:xdist", *for_pytest]
    arguments.append("--timeout=0")  # a time limit would end the process before it has tidied up
    status = pytest.main(arguments, plugins=[SimpleNamespace(pytest_configure=pytest_configure)])
    # Each test tidies up after itself, but Ctrl-C or a lost connection can cut that short.
    with suppress(KeyboardInterrupt, pytest.fail.Exception, pytest.exit.Exception):
        asyncio.run(tidy_up(target))
    if target.posted:
        sys.exit(f"Messages left in the group, for you to delete: {len(target.posted)}")
    return status


sys.exit(main())
