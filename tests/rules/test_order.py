import random
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import pytest

from rules import Dice, seeded_roll
from rules.order import WEEK, Order, Reach, StopCost, day_of, monday_of, weekday
from rules.table import actions
from rules.table.race import USUAL_TURN
from rules.table.refusal import Refusal
from rules.table.shortcuts import offered
from rules.table.stakes import stakes
from rules.turn import Turn

MONDAY = day_of(datetime(2030, 3, 11, tzinfo=UTC).timestamp())
TUESDAY, WEDNESDAY, THURSDAY, FRIDAY = range(MONDAY + 1, MONDAY + 5)


def after(day, *turns, baked="", aside="", rolled="MMCCSSTP"):
    """An order with these turns behind it, and this roll on the table."""
    order = replace(Order.begin(day, lambda *_: Dice.parse("MMCCSSTP")), turns=turns)
    dice = frozenset(Dice.parse(baked)), Dice.parse(aside), Dice.parse(rolled)
    game = replace(order.table.game, turn=Turn(order.goal.max_salt, *dice), tokens_left=order.left)
    return replace(order, table=replace(order.table, game=game))


def test_days_follow_utc_and_a_week_starts_on_monday():
    sunday_night = datetime(2030, 3, 17, 23, 59, 59, tzinfo=UTC).timestamp()
    assert [weekday(day_of(sunday_night + late)) for late in (0, 1)] == [6, 0]
    assert [monday_of(day_of(sunday_night + late)) for late in (0, 1)] == [MONDAY, MONDAY + 7]


def test_the_weeks_orders_are_those_that_stored_orders_were_played_by():
    assert WEEK == ((3, 7, 2), (3, 10, 3), (1, 7, 3), (3, 8, 2), (3, 13, 4), (1, 8, 3), (3, 11, 3))


@pytest.mark.parametrize("goal", WEEK)
def test_playing_safe_never_makes_par_but_fills_the_order_a_turn_later(goal):
    usual = USUAL_TURN[goal.max_salt]
    assert usual * goal.par < goal.pizzas <= usual * (goal.par + 1)


@pytest.mark.parametrize(
    ("turns", "stars"),
    [
        ((4, 4), 3),
        ((3, 3, 2), 2),
        ((0, 5, 3), 2),
        ((3, 3, 1), 1),
        ((0, 0), 1),  # eight are left for one turn
        ((0, 2), 1),
        ((0, 3), None),  # five would still fill it
        ((0,), None),
        ((3, 4), None),
    ],
)
def test_stars_for_eight_pizzas_in_two_turns(turns, stars):
    order = after(THURSDAY, *turns)
    assert (order.stars if order.is_closed else None) == stars


def test_an_order_that_is_filled_under_par_has_three_stars():
    assert after(FRIDAY, 5, 5, 3).stars == 3


@pytest.mark.parametrize(
    ("day", "turns", "reach"),
    [
        (THURSDAY, (), Reach(3, 2, 4, False)),
        (THURSDAY, (4,), Reach(3, 1, 4, False)),
        (THURSDAY, (3,), Reach(2, 2, 4, False)),
        (THURSDAY, (0, 3), Reach(2, 1, 5, True)),
        (FRIDAY, (5, 5), Reach(3, 2, 4, False)),
        (WEDNESDAY, (0,), Reach(2, 3, 3, False)),
        (WEDNESDAY, (0, 0), Reach(2, 2, 4, True)),
    ],
)
def test_what_is_within_reach(day, turns, reach):
    assert after(day, *turns).reach == reach


THIRD = {"baked": "MC", "rolled": "SSSSTP"}
SECOND_AT_A_RISK = {"baked": "M", "aside": "CTPS", "rolled": "CCC"}


@pytest.mark.parametrize(
    ("day", "turns", "roll", "cost"),
    [
        (THURSDAY, (), THIRD, StopCost(2, costs_a_star=True, is_certain=False)),
        (THURSDAY, (4,), THIRD, StopCost(2, costs_a_star=True, is_certain=True)),
        (THURSDAY, (2, 2), THIRD, StopCost(1, costs_a_star=True, is_certain=True)),
        (MONDAY, (), THIRD, StopCost(3, costs_a_star=False, is_certain=True)),
        (MONDAY, (4,), THIRD, None),  # it fills the order
        (THURSDAY, (), {"rolled": "MMMMCSTP"}, None),  # rolling on is almost safe
        (THURSDAY, (2, 2), {"rolled": "MMMMCSTP"}, StopCost(1, True, True)),  # but this gives up
        (THURSDAY, (), {"rolled": "MMCCSSTP"}, None),  # there is no stop
        (TUESDAY, (), SECOND_AT_A_RISK, None),  # two would leave every later turn a gamble
        (THURSDAY, (), SECOND_AT_A_RISK, StopCost(2, costs_a_star=True, is_certain=True)),
    ],
)
def test_what_a_stop_would_cost(day, turns, roll, cost):
    assert after(day, *turns, **roll).stop_cost == cost


@pytest.mark.parametrize(
    "action",
    [actions.Leave(), actions.CallOff(), actions.Join(), actions.Hint(), actions.TimeUp()],
    ids=repr,
)
def test_an_order_takes_nothing_but_moves(action):
    assert after(MONDAY).play(action, seeded_roll, quoted=1) is Refusal.OLD_BUTTON


def test_random_orders_close_in_time_and_add_up():
    rng, stars = random.Random(1), set()
    for number in range(210):
        dice = partial(seeded_roll, b"%d" % number)
        order = Order.begin(MONDAY + number, dice)
        while not order.is_closed:
            game = order.table.running
            assert game.tokens_left == order.left
            choice = stakes(game)
            stops = choice and rng.random() < choice.tokens / 5
            action = actions.Stop() if stops else actions.Play(rng.choice(offered(game.turn)))
            assert isinstance(order.play(action, dice, quoted=game.rolls - 1), Refusal)
            order, _ = order.play(action, dice, quoted=game.rolls)
        assert len(order.turns) <= order.goal.par + 1
        assert (order.stars > 1) == (sum(order.turns) == order.goal.pizzas)
        assert order.play(actions.Stop(), dice, quoted=0) is Refusal.NO_GAME
        stars.add(order.stars)
    assert stars == {1, 2, 3}
