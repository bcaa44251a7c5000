"""The first run, at a real terminal."""

import os
import select
import sys
from contextlib import asynccontextmanager

import pytest

from bot.cli.first_run import find_token
from bot.demo.standin import DroppedConnection
from tests.bot.cli.program import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")

MESSAGE = """\
[25.12.2026 18:30] BotFather: Готово, your bot is at t.me/pizza_marathon_demo_bot.

This is its token:
{}
Keep it to yourself.

And one last line, with no line break"""


class Terminal:
    def __init__(self):
        self.keyboard, self.device = os.openpty()
        self.screen = ""

    def type(self, text):
        os.write(self.keyboard, text.encode())

    async def shows(self, words):
        def look():
            while select.select([self.keyboard], [], [], 0)[0]:
                self.screen += os.read(self.keyboard, 4096).decode(errors="replace")
            return words in self.screen

        await until(look)
        self.screen = self.screen.partition(words)[2]

    def next_line_for_the_shell(self):
        self.type("\n")
        return os.read(self.device, 4096)


@asynccontextmanager
async def asked_for_a_token(program):
    terminal = Terminal()
    try:
        async with program.started("run", stdin=terminal.device, stdout=terminal.device) as process:
            await terminal.shows("/newbot")
            await terminal.shows("press Enter: ")
            yield terminal, process
    finally:
        os.close(terminal.keyboard)
        os.close(terminal.device)


async def test_a_pasted_message_starts_the_bot_and_saves_its_token(program, telegram):
    env = program.folder / ".env"
    env.write_text("# Моё\nLOG_LEVEL=INFO", encoding="cp1251")
    telegram.inline_mode = False
    async with asked_for_a_token(program) as (terminal, _):
        terminal.type(MESSAGE.format(telegram.token))
        await terminal.shows(f"https://t.me/{telegram.username}?startgroup")
        await terminal.shows("/setinline")
        await until(lambda: telegram.quiet)
        assert terminal.next_line_for_the_shell() == b"\n"
    saved = env.read_text(encoding="utf-8")
    assert saved == f"# Моё\nLOG_LEVEL=INFO\nTELEGRAM_BOT_TOKEN={telegram.token}\n"


async def test_a_wrong_token_is_asked_for_again_and_never_saved(program):
    async with asked_for_a_token(program) as (terminal, process):
        terminal.type("my_pizza_bot\n")
        await terminal.shows("No token yet")
        terminal.type(f"1234567890:{'y' * 35}\n")
        await terminal.shows("does not accept this token")
        await terminal.shows("press Enter: ")
        terminal.type("\x04")
        assert await process.wait() == 1
        assert b"TELEGRAM_BOT_TOKEN" in await process.stderr.read()
    assert list(program.folder.iterdir()) == []


async def test_without_a_connection_the_token_is_kept_and_the_proxy_named(program, telegram):
    async def outage(call, take_effect):
        raise DroppedConnection

    telegram.hook = outage
    async with asked_for_a_token(program) as (terminal, _):
        terminal.type(f"{telegram.token}\n")
        await terminal.shows("TELEGRAM_PROXY")
    assert telegram.token in (program.folder / ".env").read_text()


@pytest.mark.parametrize("line", ["{}", " `{}` ", "At 18:30 the token:{}.", "/bot{}/getMe"])
def test_a_token_is_found_among_other_text(line):
    token = f"1234567890:AA-_{'z' * 31}"
    assert find_token(line.format(token)) == token


def test_a_time_of_day_is_no_token():
    assert find_token("18:30") is None
