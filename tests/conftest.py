"""The slow suites' time limits, and TDLib as a judge of every message sent to a stand-in."""

from importlib.util import find_spec

import pytest

from bot.demo.standin import StandIn

HAS_TDLIB = find_spec("tdjson") is not None
# The seconds that a test of each slow suite may take. Other tests have the limit in pyproject.toml.
_TIMEOUTS = {"browser": 900, "soak": 7200}


def pytest_addoption(parser):
    parser.addoption("--require-tdlib", action="store_true", help="fail if TDLib is not installed")


def pytest_configure(config):
    if config.getoption("--require-tdlib") and not HAS_TDLIB:
        raise pytest.UsageError("TDLib is required, and is not installed: run `make tdlib`")


def pytest_collection_modifyitems(items):
    for item in items:
        if seconds := _TIMEOUTS.get(item.path.parent.name):
            item.add_marker(pytest.mark.timeout(seconds))


def pytest_report_header():
    return "TDLib: " + ("judges every message" if HAS_TDLIB else "not installed, see `make tdlib`")


@pytest.fixture(autouse=True)
def tdlib_judge():
    if not HAS_TDLIB:
        yield None
        return
    from tests.tdlib import Judge

    judge, create = Judge(), StandIn.__init__

    def create_watched(telegram, **options):
        create(telegram, **options)
        judge.watch(telegram)

    # A patch of its own, because a test may undo all that the `monkeypatch` fixture has done.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StandIn, "__init__", create_watched)
        yield judge
    if judge.objections:
        pytest.fail(f"TDLib reads this differently: {judge.objections[0]}", pytrace=False)
