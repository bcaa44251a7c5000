from bot.delivery.api import Operation
from bot.delivery.pace import Budget, Pace
from storage.chats import Kind


def test_a_group_has_four_calls_at_once_and_then_one_in_3_6_seconds():
    pace = Pace(Budget.of(Kind.GROUP, 20))
    for _ in range(4):
        assert pace.ready_at(Operation.EDIT) <= 0
        pace.spend(0)
    assert round(pace.ready_at(Operation.EDIT), 6) == 3.6
    assert pace.ready_at(Operation.DELETE) == 0
