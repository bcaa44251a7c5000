import pytest

from tests.simulation.run import simulate


@pytest.mark.parametrize("seed", range(500))
async def test_seed(tmp_path, seed):
    await simulate(tmp_path, seed)
