import asyncio
import math
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.running.clock import Clock
from bot.solver import Solver, Supervisor, Unavailable
from bot.solver.process import SolverProcess
from bot.solver.solver import MOST_QUESTIONS, MOST_REVIEWS, MOST_REVIEWS_A_CHAT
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
    solver = Solver(Supervisor(Clock()))
    yield solver
    await solver.close()


@pytest.fixture
def asked(monkeypatch):
    """The jobs that have been sent to the worker, in order."""
    jobs, ask = [], SolverProcess.ask

    async def note(process, question, patience):
        if question.job != "start":
            jobs.append(question.job)
        return await ask(process, question, patience)

    monkeypatch.setattr(SolverProcess, "ask", note)
    return jobs


@pytest.fixture
def gate(monkeypatch, asked):
    """While it is clear, the question in hand is held, however fast the worker would answer."""
    is_open, ask = asyncio.Event(), SolverProcess.ask
    is_open.set()

    async def hold(process, question, patience):
        await is_open.wait()
        return await ask(process, question, patience)

    monkeypatch.setattr(SolverProcess, "ask", hold)
    return is_open


def finished(seats, *, tokens, seed=1):
    return play(Game.new(seats, tokens=tokens), [computer(Level.BEGINNER)] * seats, seed)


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
    found = await solver.review(record, chat_key=1)
    assert found.chances[1] == pytest.approx(review(record).chances[1])
    assert (await solver.chart(found)).startswith(PNG)


async def test_nothing_is_started_until_it_is_needed_and_then_only_once(solver):
    assert solver.supervisor.pid is None
    await answers(solver)
    pid = solver.supervisor.pid
    assert all(await asyncio.gather(answers(solver), answers(solver)))
    assert solver.supervisor.pid == pid is not None


async def test_a_hint_overtakes_a_review_that_is_under_way(solver):
    record = play(Game.new(8, tokens=30), [computer(Level.BEGINNER)] * 8, seed=1)
    await answers(solver)
    slow = await under_way(solver.review(record, chat_key=1))
    await solver.choose(Level.STEADY, GAME)
    assert not slow.done()
    assert len((await slow).accounts) == 8


async def test_a_hint_does_not_wait_for_the_table_that_another_game_needs(solver):
    await solver.advise(GAME)
    other = Game.new(2, tokens=49, equal_turns=True).roll(Dice.parse("MCCCS***"))
    cold = await under_way(solver.advise(other))
    await solver.advise(GAME)
    assert not cold.done()
    assert (await cold).best.move in other.turn.moves()


async def test_a_hint_goes_before_the_moves_that_were_waiting(solver, asked):
    moves = [solver.choose(level, GAME) for level in Level]
    await asyncio.gather(*moves, solver.advise(GAME))
    assert asked[:2] == ["advise", "choose"]


async def test_a_question_asked_again_and_again_is_worked_out_once(solver, asked, gate):
    await solver.advise(GAME)
    asked.clear()
    gate.clear()
    impatient = await under_way(solver.advise(GAME))
    hints = [await under_way(solver.advise(GAME)) for _ in range(2 * MOST_QUESTIONS)]
    impatient.cancel()
    gate.set()
    assert len(set(await asyncio.gather(*hints))) == 1
    assert asked == ["advise"]


async def test_a_question_that_nobody_waits_for_any_more_is_dropped(solver, asked, gate):
    gate.clear()
    first = await under_way(solver.chart(SKETCH))
    (await under_way(solver.advise(GAME))).cancel()
    gate.set()
    await first
    await answers(solver)
    assert asked == ["chart", "chart"]


async def test_a_chat_that_asks_for_many_reviews_holds_up_only_itself(solver, gate):
    gate.clear()
    records = [finished(8, tokens=50, seed=seed) for seed in range(MOST_REVIEWS)]
    greedy = [await under_way(solver.review(record, chat_key=1)) for record in records * 2]
    gate.set()
    assert len((await solver.review(finished(2, tokens=5), chat_key=2)).accounts) == 2
    assert sum(not call.done() for call in greedy) == 2 * MOST_REVIEWS_A_CHAT
    await solver.close()
    outcomes = await asyncio.gather(*greedy, return_exceptions=True)
    assert "too many reviews" in str(outcomes[MOST_REVIEWS_A_CHAT])


async def test_no_more_reviews_are_begun_than_the_worker_can_keep(solver):
    calls = [solver.review(finished(2, tokens=5, seed=n), n) for n in range(MOST_REVIEWS + 1)]
    *reviews, last = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(each, Review) for each in reviews)
    assert isinstance(last, Unavailable)


async def test_the_log_says_when_a_game_has_waited_too_long(solver, monkeypatch, caplog):
    for seconds, is_logged in (math.inf, False), (0, True):
        monkeypatch.setattr("bot.solver.solver.BEHIND_SECONDS", seconds)
        await solver.choose(Level.BEGINNER, GAME)
        assert ("falling behind" in caplog.text) == is_logged


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("name", ["TELEGRAM_BOT_TOKEN", "WEBHOOK_SECRET", "HTTPS_PROXY", "ANY"])
async def test_the_worker_is_given_no_secret(solver, monkeypatch, name):
    monkeypatch.setenv(name, "the secret sauce")
    await answers(solver)
    given = b"".join(
        Path(f"/proc/{solver.supervisor.pid}/{file}").read_bytes()
        for file in ("environ", "cmdline")
    )
    assert b"PYTHONPATH=" in given
    assert b"the secret sauce" not in given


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
    pid = solver.supervisor.pid
    assert await answers(solver)
    assert solver.supervisor.pid == pid


async def test_a_review_that_failed_halfway_fails_the_next_time_too(solver):
    record = finished(2, tokens=10)
    for _ in range(2):
        with pytest.raises(Unavailable, match="still left"):
            await solver.review(replace(record, turns=record.turns[:-1]), chat_key=1)


async def test_a_worker_that_dies_fails_its_call_and_is_replaced(solver, gate, caplog):
    await answers(solver)
    pid = solver.supervisor.pid
    gate.clear()
    call = await under_way(solver.advise(GAME))
    os.kill(pid, signal.SIGTERM)
    gate.set()
    with pytest.raises(Unavailable):
        await call
    assert "has died" in caplog.text
    assert await answers(solver)
    assert solver.supervisor.pid != pid


@posix_only
async def test_a_worker_that_hangs_is_replaced(solver, monkeypatch):
    await answers(solver)
    pid = solver.supervisor.pid
    os.kill(pid, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr("bot.solver.supervisor.PATIENCE_SECONDS", 0)
        with pytest.raises(Unavailable, match="hung"):
            await solver.advise(GAME)
    assert await answers(solver)
    assert solver.supervisor.pid != pid


@posix_only
async def test_the_worker_gives_way_to_the_bot_and_ignores_ctrl_c(solver):
    await answers(solver)
    pid = solver.supervisor.pid
    os.kill(pid, signal.SIGINT)
    assert await answers(solver)
    assert solver.supervisor.pid == pid
    assert os.getpriority(os.PRIO_PROCESS, pid) >= min(19, os.getpriority(os.PRIO_PROCESS, 0) + 1)


async def test_a_full_queue_refuses_more_and_closing_fails_all_that_wait(solver):
    games = [replace(GAME, rolls=rolls) for rolls in range(MOST_QUESTIONS)]
    calls = [asyncio.create_task(solver.advise(game)) for game in games]
    await asyncio.sleep(0)
    with pytest.raises(Unavailable, match="too many"):
        await solver.chart(SKETCH)
    await solver.close()
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert all(isinstance(outcome, Unavailable) for outcome in outcomes)
    assert solver.supervisor.pid is None


@posix_only
async def test_closing_an_idle_solver_leaves_no_process_behind(solver):
    await solver.chart(SKETCH)
    pid = solver.supervisor.pid
    await solver.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


async def test_a_worker_that_cannot_be_started_is_unavailable(solver, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with pytest.raises(Unavailable, match="cannot be started"):
        await solver.advise(GAME)


BOT = """
import asyncio, sys
from bot.running.clock import Clock
from bot.solver import Solver, Supervisor
from rules.strategy.values import Review, TurningPoint

async def main():
    solver = Solver(Supervisor(Clock()))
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
