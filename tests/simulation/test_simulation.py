import pytest

from tests.simulation.run import simulate


@pytest.mark.parametrize("seed", range(12))
async def test_seed(tmp_path, seed):
    counts = (await simulate(tmp_path, seed)).counts
    assert counts["orders finished"] >= 2
    assert counts["midnights"] >= 2
    assert counts["weeks' ends"] >= 1


async def test_a_seed_runs_the_same_twice(tmp_path):
    first, second = [await simulate(tmp_path / name, 13) for name in ("first", "second")]
    assert first.story == second.story
