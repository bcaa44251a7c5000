from contextlib import asynccontextmanager
from unittest.mock import AsyncMock, Mock

import pytest

from bot.running.tasks import Tasks
from bot.solver import Unavailable
from bot.timers.alarm import Alarm
from bot.timers.loop import Timers
from storage.trouble import Vanished
from tests.bot.cli.program import until
from tests.stage.clock import TestClock


@asynccontextmanager
async def failing_timers(count, error):
    """Runs the loop over so many timers that have run out, until each waits to be retried."""
    clock, tasks = TestClock(), Tasks()
    dispatcher = Mock(clock=clock, tasks=tasks, read=AsyncMock(side_effect=error))
    dispatcher.database.read = AsyncMock(return_value=[(0.0, chat) for chat in range(count)])
    tasks.spawn(Timers(dispatcher, Mock(), Alarm()).run())
    try:
        await until(lambda: set(tasks) == set(clock.sleepers))
        yield dispatcher
    finally:
        await tasks.finish(0)


async def test_only_so_many_timers_are_at_work_at_once(monkeypatch):
    monkeypatch.setattr("bot.timers.loop._AT_ONCE", 3)
    async with failing_timers(4, Unavailable()) as dispatcher:
        assert dispatcher.read.await_count == 3


@pytest.mark.parametrize(
    ("error", "is_a_bug"), [(Unavailable(), False), (Vanished(), False), (KeyError(), True)]
)
async def test_a_failed_timer_logs_a_traceback_only_for_a_bug(caplog, error, is_a_bug):
    async with failing_timers(1, error):
        assert [bool(record.exc_info) for record in caplog.records] == [is_a_bug]
