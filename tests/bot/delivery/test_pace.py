from bot.delivery.api import Operation
from bot.delivery.pace import TICKING_PAUSE, Budget, Pace, Urgency
from storage.chats import Kind


def test_a_group_has_four_calls_at_once_and_then_one_in_3_6_seconds():
    pace = Pace(Budget.of(Kind.GROUP, 20))
    for _ in range(4):
        assert pace.ready_at(Operation.EDIT) <= 0
        pace.spend(0)
    assert round(pace.ready_at(Operation.EDIT), 6) == 3.6
    assert pace.ready_at(Operation.DELETE) == 0


def test_a_tick_holds_back_the_board_but_no_reply_and_no_deletion():
    pace = Pace(Budget.of(Kind.GROUP, 20))
    pace.changed(Urgency.WHEN_SPARE, now=0)
    assert pace.ready_at(Operation.EDIT) == TICKING_PAUSE
    assert pace.ready_at(Operation.EDIT, for_reply=True) == 0
    assert pace.ready_at(Operation.DELETE) == 0


def test_with_no_pacing_a_tick_is_shown_at_once():
    pace = Pace(Budget.of(Kind.GROUP, 0))
    pace.changed(Urgency.WHEN_SPARE, now=0)
    assert pace.ready_at(Operation.EDIT) == 0


def test_a_sender_that_is_given_its_own_budget_again_keeps_its_place_in_the_queue():
    budget = Budget.of(Kind.INLINE, 20)
    first, second = Pace(budget), Pace(budget)
    for pace in (first, second):
        pace.changed(Urgency.NOW, now=0)
    first.share(budget)
    assert budget.queue == [first, second]


def test_only_a_sender_that_is_waiting_joins_the_queue_of_a_shared_budget():
    shared, idle, waiting = (Pace(Budget.of(Kind.INLINE, 20)) for _ in range(3))
    waiting.changed(Urgency.NOW, now=0)
    for pace in (idle, waiting):
        pace.share(shared.budget)
    assert shared.budget.queue == [waiting]


def test_edits_that_keep_failing_do_not_put_sends_behind_them():
    pace = Pace(Budget.of(Kind.GROUP, 20))
    while not pace.keeps_failing:
        pace.failed(Operation.EDIT, now=0)
    assert pace.ready_at(Operation.SEND) == pace.ready_at(Operation.EDIT)
