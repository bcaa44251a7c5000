"""With ⏱, the bot reminds a player and then skips the turn."""

import pytest

from tests.service.faults import (
    BEFORE,
    failing_calls,
    writes,
)

NO_BAKE, ONE = "MMCCSSTP ", "MMMMCSTP "
DAY = 24 * 3600
A_POLL = 5  # a timer fires with the first poll that comes back after it


async def start(group, host, *others, taps=1, dice=NO_BAKE, tokens=None):
    await host.says("/settings")
    await host.plays("⏱ " * taps + "Done")
    await group.start_game(host, *others, dice=dice, tokens=tokens)


def was_skipped(group):
    return "runs out of time" in group.board.text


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
    await stage.wait(1 + A_POLL)
    reminder = group.last
    assert (first.deleted, reminder.mentions, reminder.silent) == (True, [anna.person], False)
    assert is_reminded(group)
    await stage.wait(limit / 3 - 1 - A_POLL)
    assert group.last is reminder
    assert await boris.presses(f"t:{group.game_id}:1:skip") == "No need: the game is moving"
    await stage.wait(1 + 2 * A_POLL)
    assert (reminder.deleted, was_skipped(group), group.mover) == (True, True, boris)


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
    await stage.wait(20 + A_POLL)
    assert group.mover is boris


@pytest.mark.may_log("will try again")
async def test_the_time_starts_only_when_the_roll_is_shown(stage, group, anna, boris):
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
    assert "needs another player" in group.board.text
    assert "Away: Anna, Boris." in group.board.text
    calls = len(writes(stage))
    await stage.wait(30 * DAY)
    assert len(writes(stage)) == calls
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
    await stage.wait(61 + 2 * A_POLL)
    await boris.taps("✋")
    await stage.wait(61 + 2 * A_POLL)
    assert group.is_over


async def test_a_game_is_not_abandoned_while_its_time_runs(stage, group, anna, boris, vera):
    await start(group, anna, boris, taps=3)
    await stage.wait(1.5 * DAY)
    await vera.says("/newgame")
    assert (await vera.taps("End it")).startswith("Only")


async def test_a_new_limit_holds_at_once_and_starts_the_movers_time_afresh(
    stage, group, anna, boris
):
    await start(group, anna, boris)
    await stage.wait(55)
    await boris.says("/settings")
    await boris.plays("⏱ Done")
    await stage.wait(399)
    assert not is_reminded(group)
    await stage.wait(1 + A_POLL)
    assert is_reminded(group)
    await boris.says("/settings")
    await boris.plays("⏱ ⏱ Done")
    await stage.wait(2 * DAY)
    assert (group.mover, is_reminded(group)) == (anna, False)
