import pytest

from bot.timers.alarm import Alarm


@pytest.mark.parametrize(("due_at", "rings"), [(None, False), (9, True), (11, False)])
def test_the_loop_is_woken_only_for_a_timer_that_it_would_sleep_through(due_at, rings):
    alarm = Alarm()
    alarm.wakes_at = 10
    alarm.note(due_at)
    assert alarm.rung.is_set() == rings
