import pytest

from bot.demo.standin import StandIn
from bot.settings.values import NAMES
from tests.bot.cli.program import Program


@pytest.fixture(autouse=True)
def _no_settings_of_the_developers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
async def telegram():
    async with StandIn(calls_per_minute=0) as standin:
        yield standin


@pytest.fixture
def program(tmp_path, telegram):
    return Program(tmp_path, telegram.url)
