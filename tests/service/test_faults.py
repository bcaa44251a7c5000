"""Short forms of the runs in tests/soak."""

from random import Random

import pytest

from tests.service import failure_points, kills, rushes
from tests.service.failure_points import CALL, WRITE, Fault
from tests.service.faults import AFTER, BEFORE


@pytest.mark.usefixtures("solver_at_hand")
async def test_a_game_survives_a_sample_of_its_failure_points():
    counter, random = Fault(), Random(1)
    faultless = await failure_points.play(counter)
    assert {turn.player for turn in faultless.record.turns} == {0, 1, 2}
    for kind in (CALL, WRITE):
        for moment in (BEFORE, AFTER):
            for n in random.sample(range(1, 50), 2):
                fault = Fault(kind, n, moment)
                await failure_points.check(fault, faultless)
                assert fault.struck


async def test_every_game_finishes_through_a_few_kills(tmp_path):
    await kills.play_through_kills(tmp_path, kills=3, groups=2, seed=1)


async def test_boards_catch_up_with_one_call_in_ten_failing(tmp_path):
    counted = await rushes.play_with_one_call_in_ten_failing(tmp_path, groups=2, seed=1)
    assert counted["failed"] > 10


async def test_a_backlog_of_several_batches_is_worked_off(tmp_path):
    await rushes.work_off_a_backlog(tmp_path, updates=250)
