"""With ⏱, the bot reminds a player and then skips the turn."""

import asyncio
from contextlib import closing

import pytest

from bot.demo.standin import ApiError
from storage import blocked
from storage.files import open_to_change
from tests.service.faults import (
    BEFORE,
    failing_calls,
    failing_commits,
    locked,
    once,
    tamper,
    writes,
)

NO_BAKE, ONE = "MMCCSSTP ", "MMMMCSTP "
DAY = 24 * 3600


async def start(group, host, *others, taps=1, dice=NO_BAKE, tokens=None):
    await host.says("/settings")
    await host.plays("⏱ " * taps + "Done")
    await group.start_game(host, *others, dice=dice, tokens=tokens)


def was_skipped(group):
    return any("misses a turn" in each.text for each in group.said)


def is_reminded(group):
    return "Time is running out" in group.board.text


async def test_each_tap_gives_the_next_limit_and_the_lobby_shows_it(stage, group, anna):
    await anna.says("/newgame")
    await anna.taps("⚙️")
    assert [await anna.taps("⏱") for _ in range(5)] == [
        *("⏱ 1 minute a move", "⏱ 10 minutes a move", "⏱ 1 day a move", "⏱ No time limit"),
        "⏱ 1 minute a move",
    ]
    await stage.wait(DAY)
    assert (await anna.says("/newgame")).endswith("20 tokens · ⏱ 1 minute a move")


@pytest.mark.parametrize(("taps", "limit"), [(1, 60), (2, 600), (3, DAY)])
async def test_one_reminder_at_two_thirds_and_a_skip_at_the_limit(
    stage, group, anna, boris, taps, limit
):
    await start(group, anna, boris, taps=taps)
    first = group.board
    await stage.wait(limit * 2 / 3 - 1)
    assert (group.board, first.edits) == (first, 0)
    await stage.wait(2)
    reminder = group.last
    assert (first.deleted, reminder.mentions, reminder.silent) == (True, [anna.person], False)
    assert is_reminded(group)
    await stage.wait(limit / 3 - 2)
    assert group.last is reminder
    assert await boris.presses(f"t:{group.game_id}:1:skip") == "No need: the game is moving"
    await stage.wait(2)
    assert (reminder.text, group.mover) == ("⏭ Anna misses a turn", boris)


async def test_each_roll_starts_the_time_again_and_nothing_else_does(
    stage, group, anna, boris, vera
):
    await start(group, anna, boris, dice=NO_BAKE + "CCSSTP")
    await stage.wait(50)
    await anna.taps("🎲")
    await stage.wait(30)
    assert not is_reminded(group)
    await anna.plays("✏️ 🧀")
    await vera.says("/join")
    await anna.says("/board")
    await stage.wait(11)
    await anna.taps("🌭")
    assert is_reminded(group)
    await stage.wait(20)
    assert group.mover is boris


async def test_the_time_starts_only_when_the_roll_is_shown(stage, group, anna, boris, caplog):
    await start(group, anna, boris, dice=ONE + NO_BAKE)
    stage.telegram.hook = failing_calls(lambda call: call.chat and BEFORE)
    await anna.taps("✋")
    await stage.wait(600)
    stage.telegram.hook = None
    await stage.wait(30)
    assert (group.mover, is_reminded(group)) == (boris, False)


async def test_a_table_that_everyone_has_left_goes_quiet(stage, group, anna, boris, vera):
    await start(group, anna, boris, vera)
    await stage.wait(600)
    assert "waiting for players" in group.board.text
    assert any("Anna is away. To come back: /join" in each.text for each in group.said)
    calls = len(stage.telegram.calls)
    await stage.wait(30 * DAY)
    assert len(stage.telegram.calls) == calls
    assert await anna.taps("🙋") == "Welcome back!"
    await stage.wait(39)
    assert not is_reminded(group)


async def test_the_timer_never_plays_a_deserted_game_out(stage, group, anna, boris, vera):
    await start(group, anna, boris, vera, tokens=5, dice="MMMMCCCC " * 3)
    await stage.wait(DAY)
    assert (stage.records(), group.mover) == ([], vera)
    await anna.taps("⏭")
    assert group.is_over


async def test_the_timer_ends_a_game_that_the_others_are_playing(stage, group, anna, boris):
    await start(group, anna, boris, tokens=5, dice="MMMMCCCC " * 3)
    await stage.wait(61)
    await boris.taps("✋")
    await stage.wait(61)
    assert group.is_over


async def test_a_game_is_not_abandoned_while_its_time_runs(stage, group, anna, boris, vera):
    await start(group, anna, boris, taps=3)
    await stage.wait(1.5 * DAY)
    await vera.says("/newgame")
    assert (await vera.taps("End it")).startswith("Only")


@pytest.mark.parametrize(("before", "left"), [(10, 50), (50, 30)])
async def test_after_a_restart_an_overdue_player_is_reminded_and_not_skipped(
    stage, group, anna, boris, before, left
):
    await start(group, anna, boris)
    await stage.wait(before)
    shown = group.board
    await stage.stop()
    await stage.wait(61 - before)
    await stage.start()
    assert (shown.deleted, group.mover, is_reminded(group)) == (True, anna, True)
    await stage.wait(left - 1)
    assert group.mover is anna
    await stage.wait(2)
    assert group.mover is boris


@pytest.mark.parametrize(("crash", "left"), [(False, 300), (True, 400)])
async def test_time_that_the_bot_was_down_is_given_back(stage, group, anna, boris, crash, left):
    await start(group, anna, boris, taps=2)
    await stage.wait(100)
    await stage.stop()
    if crash:  # nobody knows for how long, so the time starts again
        tamper(stage, "DELETE FROM facts")
    await stage.wait(200)
    await stage.start()
    await stage.wait(left - 1)
    assert not is_reminded(group)
    await stage.wait(2)
    assert is_reminded(group)


async def test_a_crash_is_not_dated_by_an_earlier_stop(stage, group, anna, boris, caplog):
    await start(group, anna, boris, taps=2)
    await stage.wait(300)
    await stage.restart()
    with failing_commits(lambda: BEFORE):  # as in a crash, this stop is not noted
        await stage.stop()
    await stage.start()
    await stage.wait(399)
    assert not is_reminded(group)
    await stage.wait(2)
    assert is_reminded(group)


async def test_nobody_is_skipped_while_telegram_cannot_be_reached(
    stage, group, anna, boris, caplog
):
    await start(group, anna, boris)
    await stage.wait(45)
    stage.telegram.hook = failing_calls(lambda _: BEFORE)
    await boris.says("/help")  # ends the poll that is under way
    await stage.wait(600)
    stage.telegram.hook = None
    await stage.wait(15)
    assert not was_skipped(group)


async def test_a_clock_that_was_put_back_over_a_restart_freezes_no_timer(stage, group, anna, boris):
    await start(group, anna, boris)
    await stage.stop()
    tamper(stage, "UPDATE games SET due_at = due_at + 3600")
    await stage.start()
    await stage.wait(41)
    assert is_reminded(group)


async def test_a_player_whose_tap_was_refused_under_a_lock_is_not_skipped(
    stage, group, anna, boris, caplog
):
    await start(group, anna, boris)
    await stage.wait(50)
    with locked(stage):
        assert "could not save" in await anna.taps("🎲")
    await stage.wait(34)
    assert group.mover is anna
    await stage.wait(2)
    assert group.mover is boris


async def test_nobody_is_skipped_while_polls_are_told_to_pause(stage, group, anna, boris, caplog):
    async def flood(call, _):
        if call.method == "getUpdates":
            raise ApiError.flood(120)

    await start(group, anna, boris)
    stage.telegram.hook = flood
    await boris.says("/help")  # ends the poll that is under way
    stage.telegram.hook = None
    await stage.wait(125)
    assert not was_skipped(group)


async def test_nobody_is_skipped_in_a_blocked_chat(stage, group, anna, boris):
    await start(group, anna, boris)
    await stage.wait(45)
    with closing(open_to_change(stage.database)) as db:
        blocked.add(db, group.chat.id)
    await stage.wait(DAY)
    with closing(open_to_change(stage.database)) as db:
        blocked.remove(db, group.chat.id)
    await stage.restart()
    assert group.mover is anna


async def test_nobody_is_skipped_while_the_network_is_silent(stage, group, anna, boris, caplog):
    await start(group, anna, boris)
    await stage.wait(41)
    stage.telegram.hook = failing_calls(lambda _: BEFORE)  # the poll under way stays open
    await stage.wait(25)
    stage.telegram.hook = None
    await stage.wait(30)
    assert not was_skipped(group)


async def test_an_outage_that_ends_in_a_restart_is_given_back(stage, group, anna, boris, caplog):
    await start(group, anna, boris, taps=2)
    await stage.wait(401)
    stage.telegram.hook = failing_calls(lambda _: BEFORE)
    await boris.says("/help")  # ends the poll that is under way
    await stage.wait(194)
    await stage.stop()
    stage.telegram.hook = None
    await stage.start()
    await stage.wait(200)
    assert not was_skipped(group)
    await stage.wait(16)  # it took up to 15 s to see that the outage was over
    assert was_skipped(group)


async def test_a_player_who_cannot_answer_is_reminded_once_that_is_over(
    stage, group, anna, boris, caplog
):
    await start(group, anna, boris)
    await stage.wait(41)
    stage.telegram.hook = failing_calls(lambda call: call.method == "getUpdates" and BEFORE)
    await boris.says("/help")  # ends the poll that is under way
    reminder, written = group.board, len(writes(stage))
    await stage.wait(600)
    assert len(writes(stage)) == written
    stage.telegram.hook = None
    await stage.wait(16)
    assert (reminder.deleted, group.mover, is_reminded(group)) == (True, anna, True)
    await stage.wait(20)
    assert was_skipped(group)


async def test_with_no_limit_downtime_brings_the_skip_no_nearer(stage, group, anna, boris):
    await group.start_game(anna, boris, dice=NO_BAKE)
    await stage.wait(190)
    await stage.stop()
    await stage.wait(120)
    await stage.start()
    await stage.wait(49)
    assert not any("⏭" in label for label in group.labels)
    await stage.wait(2)
    assert any("⏭" in label for label in group.labels)


@pytest.mark.parametrize("crashed", [False, True])
async def test_a_player_who_fell_overdue_in_an_outage_is_reminded_after_a_restart(
    stage, group, anna, boris, crashed, caplog
):
    await start(group, anna, boris)
    await stage.wait(41)
    stage.telegram.hook = failing_calls(lambda _: BEFORE)
    await boris.says("/help")  # ends the poll that is under way
    await stage.wait(600)
    reminder = group.board
    await stage.stop()
    if crashed:
        tamper(stage, "DELETE FROM facts")
    stage.telegram.hook = None
    await stage.start()
    await stage.wait(16)
    assert (reminder.deleted, group.mover, is_reminded(group)) == (True, anna, True)


async def test_a_failed_poll_before_a_restart_resets_no_timer(stage, group, anna, boris, caplog):
    await start(group, anna, boris, taps=3)
    await stage.wait(15 * 3600)
    stage.telegram.hook = once("getUpdates", BEFORE)
    await boris.says("/help")  # ends the poll that is under way
    await stage.wait(240)
    await stage.restart()
    await stage.wait(3600 - 241)
    assert not is_reminded(group)
    await stage.wait(2)
    assert is_reminded(group)


async def test_nobody_is_skipped_while_only_the_poll_hangs(stage, group, anna, boris, caplog):
    hung, release = asyncio.Event(), asyncio.Event()

    async def keep_the_reply(call, take_effect):
        if call.method == "getUpdates":
            await take_effect()
            hung.set()
            await release.wait()

    await start(group, anna, boris, dice=ONE)
    await stage.wait(41)
    stage.telegram.hook = keep_the_reply
    await boris.says("/help")  # ends the poll that is under way
    stop = next(button for button in group.board.buttons if "✋" in button.text)
    group.chat.tap(anna.person, group.board, stop.data)
    await hung.wait()
    await stage.wait_while_updates_are_stuck(30)
    stage.telegram.hook = None
    release.set()
    await stage.settle()
    assert (was_skipped(group), group.mover) == (False, boris)
    assert caplog.messages == ["Updates are not getting through, so time limits wait"]


async def test_one_failed_call_before_a_skip_delays_it_by_a_second(stage, group, anna, boris):
    await start(group, anna, boris)
    stage.telegram.hook = once("getWebhookInfo", BEFORE)
    await stage.wait(60.5)
    assert not was_skipped(group)
    await stage.wait(1)
    assert was_skipped(group)
