"""The long forms of the tests in tests/service/test_faults.py."""

from collections import Counter

import pytest

from tests.service import failure_points, kills, rushes
from tests.service.failure_points import CALL, WRITE, Fault
from tests.service.faults import AFTER, BEFORE


@pytest.mark.usefixtures("solver_at_hand")
@pytest.mark.parametrize("moment", [BEFORE, AFTER])
@pytest.mark.parametrize("kind", [CALL, WRITE])
async def test_a_game_survives_every_failure_point(kind, moment, report):
    counter = Fault()
    faultless = await failure_points.play(counter)
    faults = [Fault(kind, n, moment) for n in range(1, counter.seen[kind] + 1)]
    for fault in faults:
        await failure_points.check(fault, faultless)
    # The last poll never returns, and writes may share a commit, so a run may fall short of n.
    struck = Counter(fault.struck for fault in faults if fault.struck)
    assert struck.total() >= len(faults) - 3
    report({"runs": len(faults), **struck})


async def test_every_game_finishes_through_200_kills(tmp_path, report):
    report(await kills.play_through_kills(tmp_path, kills=200, groups=8, seed=1))


async def test_boards_catch_up_with_one_call_in_ten_failing(tmp_path, report):
    report(await rushes.play_with_one_call_in_ten_failing(tmp_path, groups=20, seed=1))


async def test_a_backlog_of_2000_updates_is_worked_off(tmp_path, report):
    report(await rushes.work_off_a_backlog(tmp_path, updates=2000))
