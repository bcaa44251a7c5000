from types import SimpleNamespace

import pytest

from bot.demo.standin import StandIn
from tests.bot.demo.standin.client import connect


@pytest.fixture
def clock():
    return SimpleNamespace(now=1_800_000_000.0)


@pytest.fixture
async def telegram(clock):
    async with StandIn(now=lambda: clock.now) as telegram:
        yield telegram


@pytest.fixture
async def bot(telegram):
    async with connect(telegram) as client:
        yield client


@pytest.fixture
def anna(telegram):
    return telegram.person("Anna")


@pytest.fixture
def group(telegram):
    return telegram.group("Family")
