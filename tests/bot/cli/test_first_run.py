"""The first run, at a real terminal."""

import os
import select
import sys
from contextlib import asynccontextmanager

import pytest

from bot.cli.first_run import find_token
from bot.cli.language import system_language
from bot.demo.standin import ApiError, DroppedConnection
from tests.bot.cli.program import until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")

MESSAGE = """\
[25.12.2026 18:30] BotFather: Готово, your bot is at t.me/pizza_marathon_demo_bot.

This is its token:
{}
Keep it to yourself.

And one last line, with no line break"""


class Terminal:
    def __init__(self, encoding):
        self.keyboard, self.device = os.openpty()
        self.encoding, self.screen = encoding, b""

    def type(self, text):
        os.write(self.keyboard, text.encode(self.encoding))

    async def shows(self, words):
        def look():
            while select.select([self.keyboard], [], [], 0)[0]:
                self.screen += os.read(self.keyboard, 4096)
            return words.encode(self.encoding) in self.screen

        await until(look)
        self.screen = self.screen.partition(words.encode(self.encoding))[2]

    def next_line_for_the_shell(self):
        self.type("\n")
        return os.read(self.device, 4096)


@asynccontextmanager
async def asked_for_a_token(program, prompt="press Enter: ", encoding="utf-8", **environment):
    terminal = Terminal(encoding)
    streams = {"stdin": terminal.device, "stdout": terminal.device, "PYTHONIOENCODING": encoding}
    try:
        async with program.started("run", **streams, **environment) as process:
            await terminal.shows("/newbot")
            await terminal.shows(prompt)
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


async def test_a_refusal_that_is_not_the_tokens_fault_is_quoted(program, telegram):
    async def logged_out(call, take_effect):
        raise ApiError(400, "Logged out")

    telegram.hook = logged_out
    async with asked_for_a_token(program) as (terminal, _):
        terminal.type(f"{telegram.token}\n")
        await terminal.shows('not checked yet. Telegram does not serve the bot, and says "Logged')


async def test_a_token_for_the_test_environment_is_saved_and_used_as_one(program, telegram):
    telegram.test_environment = True
    async with asked_for_a_token(program) as (terminal, process):
        terminal.type(f"{telegram.token}/test\n")
        await terminal.shows("?startgroup")
        await until(lambda: telegram.quiet)
        process.terminate()
        assert telegram.token.partition(":")[2].encode() not in await process.stderr.read()
    assert (program.folder / ".env").read_text() == f"TELEGRAM_BOT_TOKEN={telegram.token}/test\n"


@pytest.mark.parametrize("encoding", ["utf-8", "koi8-r"])
async def test_a_russian_system_is_asked_in_russian(program, telegram, encoding):
    telegram.inline_mode = False
    russian = asked_for_a_token(program, "нажмите Enter: ", encoding, LANGUAGE="ru_RU")
    async with russian as (terminal, _):
        terminal.type("мой бот\n")
        await terminal.shows("Токена здесь нет")
        terminal.type(f"1234567890:{'y' * 35}\n")
        await terminal.shows("не принимает этот токен")
        await terminal.shows("нажмите Enter: ")
        terminal.type(f"{telegram.token}\n")
        for words in ("Токен сохранён", "Добавьте бота в группу", "отправьте /setinline"):
            await terminal.shows(words)


async def test_a_terminal_without_the_languages_letters_gets_english(program, telegram):
    program.folder /= "игры"
    program.folder.mkdir()
    async with asked_for_a_token(program, encoding="ascii", LANGUAGE="ru") as (terminal, _):
        terminal.type(f"{telegram.token}\n")
        await terminal.shows("The token is saved in")
        await terminal.shows("Add the bot to your group")


@pytest.mark.parametrize(
    ("environment", "language"),
    [
        ({}, "en"),
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru@petr1708", "LC_ALL": "", "LC_CTYPE": "UTF-8"}, "ru"),
        ({"LANG": "pt_BR.UTF-8"}, "pt-br"),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "ru_UA.KOI8-U"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_MESSAGES": "ru_RU", "LC_ALL": "C"}, "en"),
        ({"LC_ALL": "en_US.UTF-8", "LANGUAGE": "tlh:ru:en"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LANGUAGE": "en_GB:ru"}, "en"),
        ({"LANG": "tlh_US"}, "en"),
    ],
)
def test_the_systems_language_is_the_first_of_ours_that_it_asks_for(environment, language):
    assert system_language(environment) == language


@pytest.mark.parametrize("suffix", ["", "/test"])
@pytest.mark.parametrize("line", ["{}", " `{}` ", "At 18:30 the token:{}.", "/bot{}/getMe"])
def test_a_token_is_found_among_other_text(line, suffix):
    token = f"1234567890:AA-_{'z' * 31}{suffix}"
    assert find_token(line.format(token)) == token


def test_a_time_of_day_is_no_token():
    assert find_token("18:30") is None
