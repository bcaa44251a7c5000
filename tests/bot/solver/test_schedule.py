from collections import Counter

import pytest

from bot.solver.process import Question
from bot.solver.schedule import SHARES, Schedule


def keep_busy(schedule, seconds_by_job, questions):
    """Each job asks again as soon as it is answered. Returns the jobs in the order served."""
    for job in seconds_by_job:
        schedule.add(Question(job, ()))
    served = []
    for _ in range(questions):
        question = schedule.take()
        schedule.charge(question, seconds_by_job[question.job])
        schedule.add(question)
        served.append(question.job)
    return served


def test_a_new_hint_goes_next_however_many_moves_are_waiting():
    schedule = Schedule()
    keep_busy(schedule, {"choose": 0.05, "review": 0.05}, questions=101)
    schedule.add(Question("advise", ()))
    assert schedule.take().job == "advise"


def test_every_job_gets_its_share_of_the_time_whatever_its_questions_cost():
    costs = {"advise": 0.05, "choose": 0.002, "review": 0.1, "chart": 0.03}
    served = Counter(keep_busy(Schedule(), costs, questions=10_000))
    seconds = {job: served[job] * costs[job] for job in costs}
    assert {job: seconds[job] / seconds["chart"] for job in costs} == pytest.approx(
        SHARES, rel=0.05
    )


def test_a_flood_of_hints_after_a_quiet_hour_does_not_stop_the_moves():
    schedule = Schedule()
    keep_busy(schedule, {"choose": 1}, questions=3600)
    assert "choose" in keep_busy(schedule, {"advise": 1, "choose": 1}, questions=6)
