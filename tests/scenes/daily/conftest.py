import pytest

from tests.stage.orders import THURSDAY, wait_for


@pytest.fixture(autouse=True)
async def thursday(stage):
    """Its order is eight pizzas in two turns."""
    await wait_for(stage, THURSDAY)
