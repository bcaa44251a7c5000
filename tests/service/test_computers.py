"""A computer's turn, with the solver in its real process."""

import asyncio
import os
import signal
import sys
from itertools import count

import pytest

from bot.app import THINK_SECONDS
from bot.solver import Solver, Unavailable
from tests.service.faults import AFTER, failing_commits, writes
from tests.stage import Stage


@pytest.fixture
async def stage(tmp_path):
    async with Stage(tmp_path, pace=20, think=None) as stage:
        yield stage


@pytest.fixture
async def computer_to_move(stage, group, anna):
    """Returns the computer's board, which has just been shown."""
    await anna.says("/newgame")
    await anna.taps("🤖")
    stage.script("MMMMCSTP")
    await anna.taps("▶️")
    await stage.wait(20)
    await anna.taps("✋")
    assert (group.board.mentions, group.labels) == ([], ["⏳ Thinking…"])
    assert await group.person("Vera").taps("⏳") == "It's 🤖\xa0Cook's turn"
    return group.last


async def test_a_computers_turn_takes_a_few_seconds_and_two_calls(
    stage, group, anna, computer_to_move
):
    await stage.wait(THINK_SECONDS - 0.1)
    assert group.labels == ["⏳ Thinking…"]
    await stage.wait(0.2)
    assert (group.mover, computer_to_move.edits) == (anna, 1)
    assert group.said == [group.board]
    assert all(call.status == 200 for call in writes(stage))


@pytest.mark.usefixtures("solver_at_hand")
async def test_a_computers_turn_survives_a_restart(stage, group, anna, computer_to_move):
    await stage.stop()
    await stage.wait(3600)
    await stage.start()
    assert group.mover is anna


@pytest.mark.usefixtures("solver_at_hand")
async def test_a_computers_turn_survives_a_restart_between_two_of_its_rolls(
    stage, group, anna, computer_to_move, monkeypatch
):
    think, thoughts = Solver.choose, []

    async def think_once(solver, level, game):
        thoughts.append(game.rolls)
        if len(thoughts) == 2:
            raise Unavailable("the solver has stopped")
        return await think(solver, level, game)

    monkeypatch.setattr(Solver, "choose", think_once)
    await stage.wait(THINK_SECONDS)
    assert group.labels == ["⏳ Waiting…"]
    await stage.restart()
    assert group.mover is anna
    assert thoughts[:3] == [2, 3, 3]


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals")
async def test_a_computers_turn_survives_the_solver_being_killed(
    stage, group, anna, computer_to_move, caplog
):
    stage.clock.move_to(stage.clock.tick() + THINK_SECONDS + 0.1)
    while (pid := stage.app.solver.supervisor.pid) is None:  # noqa: ASYNC110
        await asyncio.sleep(0)
    os.kill(pid, signal.SIGKILL)
    await stage.wait(5)
    assert "its process has died" in caplog.text
    assert group.mover is anna


@pytest.mark.usefixtures("solver_at_hand")
@pytest.mark.parametrize("commit", range(1, 6))
async def test_a_computer_moves_after_a_commit_that_only_seemed_to_fail(stage, group, anna, commit):
    await anna.says("/newgame")
    await anna.taps("🤖")
    stage.script("MMMMCSTP")
    await anna.taps("▶️")
    await stage.wait(20)
    commits = count(1)
    with failing_commits(lambda: next(commits) == commit and AFTER):
        await anna.taps("✋")
        await stage.wait(20)
    assert group.mover is anna
