import pytest

from bot.demo.standin import StandIn
from tests.contract.target import TARGET, Target, connect


@pytest.fixture
async def target(pytestconfig):
    """A new stand-in, unless `python -m tests.contract` was given another address."""
    if TARGET in pytestconfig.stash:
        yield pytestconfig.stash[TARGET]
    else:
        async with StandIn() as telegram:
            yield Target(telegram.url, telegram.token, telegram.group("Spare", supergroup=True).id)


@pytest.fixture
async def bot(target):
    async with connect(target) as client:
        yield client
        await client.tidy_up()
