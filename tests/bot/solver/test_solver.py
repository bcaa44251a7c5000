import asyncio
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.solver import Solver, Unavailable
from bot.solver.solver import SLOW_QUEUE
from rules import Dice, Game
from rules.strategy.advice import advise
from rules.strategy.players import choose
from rules.strategy.review import review
from rules.strategy.values import Review, TurningPoint
from rules.table.seats import Level
from tests.rules.strategy.play import computer, play

ROOT = Path(__file__).parents[3]
GAME = Game.new(2).roll(Dice.parse("MCCCS***"))
# Drawing this needs no warm solver, so it is the cheapest way to see that a worker answers.
SKETCH = Review(((0.5, 0.5), (1.0, 0.0)), TurningPoint(0, 0, 0, 0.5, 1.0), (), exact=True)
PNG = b"\x89PNG"

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture
async def solver():
    solver = Solver()
    yield solver
    await solver.close()


async def answers(solver):
    return (await solver.chart(SKETCH)).startswith(PNG)


async def under_way(call):
    """The call as a task that has reached the worker, or its place in the queue."""
    task = asyncio.create_task(call)
    for _ in range(5):
        await asyncio.sleep(0)
    return task


async def test_the_worker_answers_as_the_solver_does(solver):
    record = play(Game.new(2), [computer(Level.STEADY)] * 2, seed=1)
    assert (await solver.advise(GAME)).best.move == advise(GAME).best.move
    for level in Level:
        assert await solver.choose(level, GAME) == choose(level, GAME)
    found = await solver.review(record)
    assert found.chances[1] == pytest.approx(review(record).chances[1])
    assert (await solver.chart(found)).startswith(PNG)


async def test_nothing_is_started_until_it_is_needed_and_then_only_once(solver):
    assert solver.pid is None
    await answers(solver)
    pid = solver.pid
    assert all(await asyncio.gather(answers(solver), answers(solver)))
    assert solver.pid == pid is not None


async def test_a_hint_overtakes_a_review_that_is_under_way(solver):
    record = play(Game.new(8, tokens=30), [computer(Level.BEGINNER)] * 8, seed=1)
    await answers(solver)
    slow = await under_way(solver.review(record))
    await solver.choose(Level.STEADY, GAME)
    assert not slow.done()
    assert len((await slow).accounts) == 8


async def test_a_caller_who_gives_up_does_not_disturb_the_next(solver):
    other = replace(SKETCH, chances=((0.9, 0.1), (1.0, 0.0)))
    expected = await solver.chart(SKETCH)
    sent, queued = await under_way(solver.chart(other)), await under_way(solver.chart(other))
    sent.cancel()
    queued.cancel()
    assert await solver.chart(SKETCH) == expected


async def test_a_job_that_fails_is_reported_and_the_worker_goes_on(solver):
    with pytest.raises(Unavailable, match="not been rolled"):
        await solver.advise(Game.new(2))
    pid = solver.pid
    assert await answers(solver)
    assert solver.pid == pid


async def test_a_worker_that_dies_fails_its_call_and_is_replaced(solver):
    await answers(solver)
    pid = solver.pid
    call = await under_way(solver.advise(GAME))
    os.kill(pid, signal.SIGTERM)
    with pytest.raises(Unavailable):
        await call
    assert await answers(solver)
    assert solver.pid != pid


@posix_only
async def test_a_worker_that_hangs_is_replaced(solver, monkeypatch):
    await answers(solver)
    pid = solver.pid
    os.kill(pid, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr("bot.solver.solver.PATIENCE_SECONDS", 0)
        with pytest.raises(Unavailable, match="hung"):
            await solver.advise(GAME)
    assert await answers(solver)
    assert solver.pid != pid


@posix_only
async def test_the_worker_gives_way_to_the_bot_and_ignores_ctrl_c(solver):
    await answers(solver)
    pid = solver.pid
    os.kill(pid, signal.SIGINT)
    assert await answers(solver)
    assert solver.pid == pid
    assert os.getpriority(os.PRIO_PROCESS, pid) >= min(19, os.getpriority(os.PRIO_PROCESS, 0) + 1)


async def test_a_full_queue_refuses_more_and_closing_fails_all_that_wait(solver):
    calls = [asyncio.create_task(solver.chart(SKETCH)) for _ in range(SLOW_QUEUE + 1)]
    await asyncio.sleep(0)
    with pytest.raises(Unavailable, match="too many"):
        await solver.chart(SKETCH)
    await solver.close()
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(outcome, Unavailable) for outcome in outcomes)
    assert solver.pid is None


async def test_a_worker_that_cannot_be_started_is_unavailable(solver, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(Unavailable, match="cannot be started"):
        await solver.advise(GAME)


BOT = """
import asyncio, sys
from bot.solver import Solver
from rules.strategy.values import Review, TurningPoint

async def main():
    solver = Solver()
    await solver.chart(Review(((0.5, 0.5), (1, 0)), TurningPoint(0, 0, 0, 0.5, 1), (), True))
    print(sorted({"numpy", "PIL"} & set(sys.modules)), flush=True)
    await asyncio.Event().wait()

asyncio.run(main())
"""


def test_the_bot_loads_no_numpy_and_its_worker_ends_when_it_is_killed():
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", BOT], cwd=ROOT, stdout=pipe, stderr=pipe) as bot:
        loaded = bot.stdout.readline()
        bot.kill()
        # The worker shares the bot's standard error, which closes only when both have ended.
        _, complaints = bot.communicate(timeout=60)
    assert loaded.strip() == b"[]"
    assert not complaints
