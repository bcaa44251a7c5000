import pytest

from tests.browser.chromium import launch


@pytest.fixture
async def browser():
    async with launch() as browser:
        yield browser
