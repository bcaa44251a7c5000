from bot.delivery.pace import Pace


def test_a_group_has_four_calls_at_once_and_then_one_in_3_6_seconds():
    pace = Pace.of(-1, 20)
    for _ in range(4):
        assert pace.delay(0) == 0
        pace.spend(0)
    assert round(pace.delay(1), 6) == 2.6
