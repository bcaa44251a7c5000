"""A solver that does not work is no secret, holds up nobody else, and comes back by itself."""

import math

import pytest

from bot.solver import Solver
from bot.solver.supervisor import LONGEST_PAUSE
from tests.bot.solver.broken import break_numpy
from tests.scenes.test_time_limit import start, was_skipped
from tests.service.test_http import ask


async def hand_the_dice_to_a_computer(stage, person):
    await person.says("/newgame")
    await person.taps("🤖")
    stage.script("MMMMCSTP")
    await person.plays("▶️ ✋")


async def test_everybody_is_told_that_the_solver_cannot_start_until_it_can(
    stage, group, anna, boris, vera, tmp_path, monkeypatch, caplog
):
    owner, alone = anna.in_private, vera.in_private
    await owner.says("/id")
    await stage.restart(owner_id=anna.person.id, listen=("127.0.0.1", 0))
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    ending = group.board
    await group.start_game(anna, boris)
    board = group.board
    numpy = break_numpy(tmp_path, monkeypatch)

    await hand_the_dice_to_a_computer(stage, alone)
    assert "The computer cannot think just now" in alone.place.board.text
    assert alone.place.labels == ["⏳ Waiting…"]
    assert "The solver is out of order" in owner.place.last.text
    assert await ask(stage, "GET", "/health") == (503, "The solver is out of order.\n")
    assert "⚠️ The solver is out of order" in await owner.says("/status")
    assert "out of order" in await group.mover.taps("💡")
    await anna.taps("📈", ending)
    assert "out of order" in group.last.text
    await stage.wait(10)
    (error,) = (each for each in caplog.records if each.levelname in {"WARNING", "ERROR"})
    assert "needs X86_V2" in error.message

    numpy.unlink()
    await stage.wait(LONGEST_PAUSE)
    assert alone.place.mover is alone
    assert "cannot think" not in alone.place.board.text
    assert await ask(stage, "GET", "/health") == (200, "ok\n")
    assert "⚠️" not in await owner.says("/status")
    assert "Chance to win" in await group.mover.taps("💡", board)


@pytest.mark.may_log("out of order")
@pytest.mark.parametrize("is_broken", [True, False], ids=["broken", "slow"])
async def test_stuck_computers_hold_up_no_time_limit(
    stage, group, anna, boris, tmp_path, monkeypatch, is_broken
):
    monkeypatch.setattr("bot.timers.loop._AT_ONCE", 3)
    if is_broken:
        break_numpy(tmp_path, monkeypatch)
    else:
        monkeypatch.setattr(Solver, "choose", lambda *_: stage.clock.sleep(math.inf))
    loners = [stage.group().person(f"Player {number}") for number in range(5)]
    for person in loners:
        await hand_the_dice_to_a_computer(stage, person)
    assert {"cannot think" in person.place.board.text for person in loners} == {is_broken}
    await start(group, anna, boris)
    await stage.wait(70)
    assert was_skipped(group)
