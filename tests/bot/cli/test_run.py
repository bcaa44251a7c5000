"""The bot as its owner meets it: started, stopped, backed up and restored."""

import json
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest

from bot.cli import main
from tests.bot.cli.program import until
from tests.bot.solver.broken import CANNOT_LOAD

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These send POSIX signals")

ANNA = "Аня\u2028🍕"


@asynccontextmanager
async def running(program, telegram):
    settings = {"TELEGRAM_BOT_TOKEN": telegram.token, "GROUP_CALLS_PER_MINUTE": "0"}
    earlier = len(telegram.calls)
    async with program.started("run", LOG_LEVEL="DEBUG", **settings) as process:
        await until(lambda: any(call.method == "getUpdates" for call in telegram.calls[earlier:]))
        yield process


def newest_with_buttons(chat):
    return next((message for message in reversed(chat.messages) if message.buttons), None)


def is_over(chat):
    return any("🏁" in message.text for message in chat.messages)


async def tap(chat, person, *signs):
    """Tap the first of these signs that the newest buttons have, and wait for what it changes."""
    message = newest_with_buttons(chat)
    before = (message.html, message.rows)
    button = next(button for sign in signs for button in message.buttons if sign in button.text)
    chat.tap(person, message, button.data)
    await until(lambda: (now := newest_with_buttons(chat)) and (now.html, now.rows) != before)


async def start_game(telegram):
    chat = telegram.group("Family")
    anna, boris = telegram.person(ANNA), telegram.person("Boris")
    chat.say(anna, f"/newgame@{telegram.username}")
    await until(lambda: newest_with_buttons(chat))
    await tap(chat, boris, "🙋")
    await tap(chat, anna, "▶️")
    return chat


async def play_to_the_end(chat):
    while not is_over(chat):
        await tap(chat, newest_with_buttons(chat).mentions[0], "✋", "🍕", "🎲")


async def test_a_game_backed_up_in_mid_turn_is_restored_finished_exported_and_verified(
    program, telegram, capsys
):
    async with running(program, telegram):
        chat = await start_game(telegram)
        await until(lambda: telegram.quiet)
        assert main(["backup", "friday.db"]) == 0
    for lost in program.folder.glob("pizza-marathon.db*"):
        lost.unlink()
    shutil.copy("friday.db", "pizza-marathon.db")

    async with running(program, telegram):
        await play_to_the_end(chat)
        capsys.readouterr()
        assert main(["export"]) == 0
    [line] = capsys.readouterr().out.splitlines()
    assert json.loads(line)["players"] == [ANNA, "Boris"]
    (program.folder / "games.jsonl").write_text(line, encoding="utf-8")
    assert main(["verify", "games.jsonl"]) == 0

    with closing(sqlite3.connect("pizza-marathon.db", isolation_level=None)) as database:
        database.execute("UPDATE games SET state = 'damaged'")
    assert main(["export"]) == 1
    assert re.fullmatch(r"Damaged games were left out: \d+\.\n", capsys.readouterr().err)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGINT"])
async def test_the_bot_says_where_it_is_and_stops_cleanly(program, telegram, name):
    async with running(program, telegram) as process:
        process.send_signal(getattr(signal, name))
        log = b"".join(await process.communicate()).decode()
    assert process.returncode == 0
    assert f"https://t.me/{telegram.username}?startgroup" in log
    assert str(program.folder / "pizza-marathon.db") in log
    assert telegram.token not in log
    assert "Traceback" not in log


async def test_a_refused_token_gives_one_line_without_the_token(program):
    status, out, err = await program.run("run", TELEGRAM_BOT_TOKEN="1234567890:stale")
    assert (status, out) == (1, "")
    [line] = err.splitlines()
    assert "TELEGRAM_BOT_TOKEN" in line
    assert "stale" not in line


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({}, "TELEGRAM_BOT_TOKEN is not set"),
        ({".env.txt": "TELEGRAM_BOT_TOKEN=1:abc"}, "TELEGRAM_BOT_TOKEN is not set: .env.txt"),
        ({".env": "BOT_TOKEN=1:abc"}, "'BOT_TOKEN' in line 1 of .env is not a setting"),
        ({".env": "TELEGRAM_BOT_TOKEN=abc"}, "TELEGRAM_BOT_TOKEN should be"),
    ],
)
async def test_without_a_token_or_a_terminal_one_line_says_what_to_do(program, files, named):
    for name, text in files.items():
        (program.folder / name).write_text(text)
    status, out, err = await program.run("run")
    assert (status, out) == (1, "")
    [line] = err.splitlines()
    assert named in line


async def test_a_misspelt_list_of_chats_in_the_environment_stops_the_start(program, telegram):
    status, _, err = await program.run(
        "run", TELEGRAM_BOT_TOKEN=telegram.token, ALLOWED_CHAT="-1005"
    )
    assert (status, telegram.calls) == (1, [])
    assert "Did you mean ALLOWED_CHATS?" in err


async def test_each_other_near_miss_gets_a_line_of_its_own(program, telegram):
    slips = {"LOGLEVEL": "DEBUG", "TG_PROXY": "x", "HTTP_LISEN": "80"}
    status, _, err = await program.run("run", "--check", TELEGRAM_BOT_TOKEN=telegram.token, **slips)
    assert status == 0
    assert all(f"WARNING {name!r} in the environment" in err for name in slips)


async def test_a_check_asks_telegram_and_starts_nothing(program, telegram):
    status, out, _ = await program.run("run", "--check", TELEGRAM_BOT_TOKEN=telegram.token)
    assert status == 0
    assert f"@{telegram.username}" in out
    assert "The solver answers." in out
    assert [call.method for call in telegram.calls] == ["getMe"]
    assert list(program.folder.iterdir()) == []


async def test_a_check_fails_where_numpy_cannot_be_loaded(program, telegram):
    (program.folder / "numpy.py").write_text(CANNOT_LOAD, encoding="utf-8")
    status, _, err = await program.run("run", "--check", TELEGRAM_BOT_TOKEN=telegram.token)
    [line] = err.splitlines()
    assert (status, "solver" in line, "needs X86_V2" in line) == (1, True, True)


async def test_the_demo_prints_one_address_and_ignores_the_settings(program, telegram):
    (program.folder / ".env").write_text("not even a setting")
    async with program.started("demo", TELEGRAM_BOT_TOKEN=telegram.token) as process:
        first = await process.stdout.readuntil(b"http://127.0.0.1:")
        process.terminate()
        said = first + b"".join(await process.communicate())
    assert (process.returncode, said.count(b"://"), telegram.calls) == (0, 1, [])
    assert [file.name for file in program.folder.iterdir()] == [".env"]


@pytest.mark.parametrize("is_on", [True, False])
async def test_a_check_says_how_to_turn_inline_mode_on_while_it_is_off(program, telegram, is_on):
    telegram.inline_mode = is_on
    status, out, _ = await program.run("run", "--check", TELEGRAM_BOT_TOKEN=telegram.token)
    advice = [line for line in out.splitlines() if "/setinline" in line and "restart" in line]
    assert (status, len(advice)) == (0, 0 if is_on else 1)
