"""One Chromium serves every test, so they and their fixtures share the session's event loop."""

import pytest
import pytest_asyncio

from bot.demo.cast import gather_families
from bot.demo.server import serve_page
from bot.demo.standin import StandIn
from tests.bot.demo.standin.client import connect
from tests.browser.chromium import launch
from tests.browser.visitor import visit


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with launch() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="session")
async def telegram():
    async with StandIn(calls_per_minute=0) as telegram:
        yield telegram


@pytest.fixture
def families(telegram):
    """The page has no words in the last of these languages."""
    return gather_families(telegram, ["en", "ru", "pt-br", "tlh"])


@pytest.fixture
def group(families):
    return families[0].group


@pytest_asyncio.fixture(loop_scope="session")
async def bot(telegram):
    async with connect(telegram) as client:
        yield client


@pytest_asyncio.fixture(loop_scope="session")
async def url(telegram, families):
    async with serve_page(telegram, families, language="en") as url:
        yield url


@pytest_asyncio.fixture(loop_scope="session")
async def visitor(browser, url):
    async with visit(browser, url) as visitor:
        await visitor.open_chat("group")
        yield visitor
