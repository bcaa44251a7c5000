import logging

import pytest

from tests.stage import Stage


@pytest.fixture
async def stage(tmp_path, caplog, request, monkeypatch):
    """Unpaced. A warning fails the test, unless that reads `caplog` or is marked `may_log`."""
    # A loaded machine must not make the solver late for a test.
    monkeypatch.setattr("bot.solver.solver.BEHIND_SECONDS", 60)
    monkeypatch.setattr("bot.handlers.advice.ALERT_PATIENCE", 60)
    async with Stage(tmp_path) as stage:
        yield stage
    if "caplog" not in request.function.__code__.co_varnames:
        complaints = [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
        expected = [words for mark in request.node.iter_markers("may_log") for words in mark.args]
        lines = [record.getMessage() for record in complaints]
        assert [line for line in lines if not any(words in line for words in expected)] == []


@pytest.fixture
def group(stage):
    return stage.group()


@pytest.fixture
def anna(group):
    return group.person("Anna")


@pytest.fixture
def boris(group):
    return group.person("Boris")


@pytest.fixture
def vera(group):
    return group.person("Vera")
