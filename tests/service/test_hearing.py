"""Time in which the bot could not hear a player, or show the board, is not held against them."""

import asyncio
from contextlib import asynccontextmanager, closing

import pytest

from bot.demo.standin import ApiError
from storage import blocked
from storage.files import open_to_change
from tests.bot.cli.program import until
from tests.scenes.test_time_limit import DAY, ONE, is_reminded, start, was_skipped
from tests.service.faults import BEFORE, failing_calls, locked, once, tamper, writes
from tests.stage import signed

pytestmark = pytest.mark.may_log("Cannot reach", "asks for a pause", "write lock")


def polls(moment):
    return failing_calls(lambda call: call.method == "getUpdates" and moment)


@asynccontextmanager
async def unreachable(stage):
    stage.telegram.hook = polls(BEFORE)
    yield
    stage.telegram.hook = None


@asynccontextmanager
async def told_to_pause(stage):
    async def flood(call, _):
        if call.method == "getUpdates":
            raise ApiError.flood(10)

    stage.telegram.hook = flood
    yield
    stage.telegram.hook = None


@asynccontextmanager
async def stopped(stage):
    await stage.stop()
    yield
    await stage.start()


@asynccontextmanager
async def unreachable_until_a_restart(stage):
    async with unreachable(stage):
        yield
        await stage.stop()
    await stage.start()


@asynccontextmanager
async def locked_out(stage):
    with locked(stage):
        await stage.group().person("Oleg").says("/newgame")
        yield


def reminders(stage):
    return [call for call in writes(stage) if "running out" in call.params.get("text", "")]


async def time_until_the_skip(stage, group):
    while not was_skipped(group):
        assert stage.clock.tick() < 2000
        await stage.wait(5)
    return stage.clock.tick()


@pytest.mark.parametrize(
    "deaf", [unreachable, told_to_pause, stopped, unreachable_until_a_restart, locked_out]
)
@pytest.mark.parametrize("heard_first", [0, 450])
async def test_deaf_time_is_added_to_the_limit(stage, group, anna, boris, deaf, heard_first):
    await start(group, anna, boris, taps=2)
    await stage.wait(heard_first)
    async with deaf(stage):
        await stage.wait(385)
    assert 975 <= await time_until_the_skip(stage, group) <= 1010
    assert len(reminders(stage)) == 1


async def test_a_poll_that_fails_now_and_then_costs_nothing(stage, group, anna, boris):
    await start(group, anna, boris, taps=2)
    for _ in range(3):
        stage.telegram.hook = once("getUpdates", BEFORE)
        await stage.wait(180)
    assert 600 <= await time_until_the_skip(stage, group) <= 615
    assert len(reminders(stage)) == 1


async def test_a_kill_starts_the_count_afresh_though_an_earlier_stop_was_noted(
    stage, group, anna, boris
):
    await start(group, anna, boris, taps=2)
    await stage.wait(290)
    await stage.restart()
    await stage.wait(10)
    await stage.kill()
    await stage.start()
    assert 900 <= await time_until_the_skip(stage, group) <= 920


async def test_a_clock_that_was_put_back_over_a_restart_freezes_no_timer(stage, group, anna, boris):
    await start(group, anna, boris)
    await stage.stop()
    tamper(stage, "UPDATE games SET due_at = due_at + 3600")
    await stage.start()
    await stage.wait(51)
    assert is_reminded(group)


async def test_with_no_limit_deaf_time_brings_the_nudge_no_nearer(stage, group, anna, boris):
    await group.start_game(anna, boris)
    async with unreachable(stage):
        await stage.wait(300)
    await stage.wait(170)
    assert not signed(group.board, "🔔")
    await stage.wait(30)
    assert signed(group.board, "🔔")


async def test_nobody_is_skipped_while_the_poll_that_holds_their_tap_hangs(
    stage, group, anna, boris
):
    hung, release = asyncio.Event(), asyncio.Event()

    async def keep_the_reply(call, take_effect):
        if call.method == "getUpdates":
            await take_effect()
            hung.set()
            await release.wait()

    await start(group, anna, boris, dice=ONE)
    await stage.wait(55)
    stage.telegram.hook = keep_the_reply
    await boris.says("/help")  # ends the poll that is under way
    group.chat.tap(anna.person, group.board, signed(group.board, "✋").data)
    await hung.wait()
    await stage.wait_while_updates_are_stuck(30)
    stage.telegram.hook = None
    release.set()
    await stage.settle()
    assert "Anna takes 🍕" in group.board.text


@pytest.mark.parametrize("how", ["removed", "muted"])
async def test_nobody_is_skipped_where_the_bot_can_neither_send_nor_edit(
    stage, group, anna, boris, how
):
    await start(group, anna, boris, taps=2)
    await stage.wait(450)
    group.chat.remove_bot() if how == "removed" else group.chat.mute_bot()
    await stage.wait(DAY)
    group.chat.add_bot() if how == "removed" else group.chat.unmute_bot()
    await stage.wait(199)
    assert group.mover is anna
    await stage.wait(10)
    assert was_skipped(group)


async def test_nobody_is_skipped_in_a_chat_that_the_owner_has_blocked(stage, group, anna, boris):
    await start(group, anna, boris)
    await stage.wait(50)
    with closing(open_to_change(stage.database)) as db:
        blocked.add(db, group.chat.id)
        await until(lambda: stage.query("SELECT due_at FROM games") == [(None,)])
        await stage.wait(DAY)
        blocked.remove(db, group.chat.id)
    await stage.restart()
    assert group.mover is anna
    await stage.wait(30)
    assert was_skipped(group)


@pytest.mark.may_log("will try again")
@pytest.mark.parametrize("error", [ApiError.flood(300), ApiError.outage()], ids=["429", "502"])
async def test_nobody_is_skipped_while_their_board_cannot_be_drawn_anew(
    stage, group, anna, boris, error
):
    async def refuse(call, _):
        if call.chat:
            raise error

    await start(group, anna, boris, taps=2)
    await stage.wait(420)
    stage.telegram.hook = refuse
    await anna.taps("✏️")
    await stage.wait(250)
    stage.telegram.hook = None
    await stage.wait(60)
    assert (group.mover, "🎲 Roll" in group.labels) == (anna, True)
