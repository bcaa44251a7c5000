import pytest

from tests.scenes.test_monkey import let_loose


@pytest.mark.parametrize("seed", range(2, 10))
async def test_nothing_that_people_do_for_long_upsets_the_bot(tmp_path, caplog, seed):
    await let_loose(tmp_path, caplog, seed, steps=600)
