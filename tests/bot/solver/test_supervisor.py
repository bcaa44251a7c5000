import asyncio
import os
import signal
from unittest.mock import Mock

import pytest

from bot.solver import OutOfOrder, Supervisor, Unavailable
from bot.solver import supervisor as module
from bot.solver.process import Died, Question
from tests.bot.solver.broken import CANNOT_LOAD, CRASHES, break_numpy
from tests.stage.clock import TestClock

ANYTHING = Question("start", ())


@pytest.fixture
def clock():
    return TestClock()


@pytest.fixture
def alert():
    return Mock()


@pytest.fixture
async def supervisor(clock, alert):
    supervisor = Supervisor(clock, alert)
    yield supervisor
    await supervisor.clean_up()


async def kill_the_worker(supervisor):
    await supervisor.ask(ANYTHING)
    os.kill(supervisor.pid, signal.SIGTERM)
    while supervisor.pid:  # noqa: ASYNC110
        await asyncio.sleep(0.001)


@pytest.mark.parametrize(
    ("source", "cause"),
    [(CANNOT_LOAD, "needs X86_V2, which your machine lacks"), (CRASHES, "status 3")],
)
async def test_a_worker_that_cannot_start_is_one_error_that_names_the_cause(
    supervisor, alert, tmp_path, monkeypatch, caplog, source, cause
):
    break_numpy(tmp_path, monkeypatch, source)
    for _ in range(5):
        with pytest.raises(OutOfOrder, match=cause):
            await supervisor.ask(ANYTHING)
    assert [(each.levelname, cause in each.message) for each in caplog.records] == [("ERROR", True)]
    assert alert.call_count == 1
    assert supervisor.pid is None


async def test_the_third_death_within_ten_minutes_is_an_error(supervisor, clock, alert):
    for minute in (0, 5, 11, 12):
        clock.move_to(60 * minute)
        await kill_the_worker(supervisor)
        if minute < 12:
            assert await supervisor.ask(ANYTHING)
    assert not alert.called
    with pytest.raises(OutOfOrder, match="keep dying"):
        await supervisor.ask(ANYTHING)
    assert alert.called


async def test_new_workers_are_tried_with_a_growing_pause(supervisor, clock, monkeypatch):
    started_at = []

    def fail_to_start():
        started_at.append(round(clock.tick()))
        raise Died("no such file")

    monkeypatch.setattr(module, "SolverProcess", fail_to_start)
    mending = asyncio.create_task(supervisor.mend())
    for second in range(301):
        clock.move_to(second * 1.0001)
        await asyncio.sleep(0)
        with pytest.raises(Unavailable):
            await supervisor.ask(ANYTHING)
        await asyncio.sleep(0)
    mending.cancel()
    assert started_at == [0, 2, 6, 14, 30, 62, 122, 182, 242]
