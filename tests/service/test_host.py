"""The host's machine, and the token's past, are not ours."""

import asyncio
import socket

import pytest

from bot.demo.standin import ApiError
from tests.bot.cli.program import until
from tests.bot.network.test_transport import bot_at
from tests.stage import Stage, signed


@pytest.mark.parametrize(
    ("hours", "word"), [(1, "60 minutes ahead of"), (-2, "120 minutes behind")]
)
async def test_a_commands_age_is_judged_by_telegrams_clock(tmp_path, caplog, hours, word):
    stage = Stage(tmp_path)
    stage.clock.host_is_fast_by = hours * 3600
    stage.clock.set(stage.clock.host())
    group = stage.group()
    anna = group.person("Anna")
    group.chat.say(anna.person, "/newgame")
    stage.clock.move_to(31 * 60)
    async with stage:
        assert group.said == []
        assert await anna.says("/help")
    assert caplog.text.count(word) == 1


async def test_putting_the_hosts_clock_back_leaves_no_computer_thinking(tmp_path, solver_at_hand):
    async with Stage(tmp_path, think=2) as stage:
        group = stage.group()
        anna = group.person("Anna")
        await anna.says("/newgame")
        await anna.plays("🤖 ⚙️ 👥 🔄 ▶️")
        stage.clock.host_is_fast_by = -3600
        await anna.says("/help")
        await stage.wait(3)
        assert group.mover is anna


async def test_a_webhook_that_another_program_leaves_behind_is_removed(stage, anna, caplog):
    with socket.socket() as nobody_listens:
        nobody_listens.bind(("127.0.0.1", 0))
        async with bot_at(stage.telegram.url, stage.telegram.token) as other:
            await other.set_webhook(f"http://127.0.0.1:{nobody_listens.getsockname()[1]}/hook")
    await until(lambda: not stage.telegram.webhook_url)
    await stage.wait(1)
    assert await anna.says("/help")
    assert "another program uses this token" in caplog.text


@pytest.mark.parametrize("method", ["getUpdates", "answerCallbackQuery"])
async def test_a_429_on_a_poll_or_an_answer_is_obeyed(stage, group, anna, method, caplog):
    times = []

    async def flood_once(call, take_effect):
        if call.method == method:
            times.append(stage.clock.tick())
            if len(times) == 1:
                raise ApiError.flood(7)

    await anna.says("/newgame")
    stage.telegram.hook = flood_once
    await anna.taps("🤖")
    await stage.wait(8)
    assert times[1] - times[0] == pytest.approx(7, abs=0.01)
    assert anna.last_tap.answer
    assert "PROXY" not in caplog.text
    assert ("asks for a pause of 7 s" in caplog.text) == (method == "getUpdates")


async def test_answers_go_out_while_telegram_holds_every_edit(stage, anna, monkeypatch):
    released = asyncio.Event()

    async def hold_edits(call, take_effect):
        if call.method == "editMessageText":
            await released.wait()

    monkeypatch.setattr("bot.network.transport._MOST_CALLS", 3)
    monkeypatch.setattr("bot.network.transport._FOR_ANSWERS", 1)
    await stage.restart()
    groups = [stage.group() for _ in range(8)]
    for group in groups:
        await anna.within(group).says("/newgame")
    stage.telegram.hook = hold_edits
    for group in groups:
        tap = group.chat.tap(anna.person, group.board, signed(group.board, "🤖").data)
        await until(lambda tap=tap: tap.answer)
    released.set()
    await stage.settle()
    assert all("Cook" in group.board.text for group in groups)


async def test_with_no_date_in_the_replies_the_bot_follows_the_hosts_clock(tmp_path):
    stage = Stage(tmp_path)
    stage.telegram.sends_date = False
    stage.clock.host_is_fast_by = 3600
    async with stage:
        anna = stage.group().person("Anna")
        assert await anna.says("/help") == ""  # it seems an hour old
        stage.clock.host_is_fast_by = 0
        assert await anna.says("/help")
