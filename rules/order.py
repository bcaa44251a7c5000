"""The order of the day: our solo variant of the house rules.

An order is a table with one seat, and its pool is the pizzas to bake. Filling it within par earns
three stars, and in one turn more two. An order that closes unfilled earns one, for the effort.
"""

from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from rules.game import Game
from rules.table import actions
from rules.table.actions import Action
from rules.table.apply import apply
from rules.table.events import Event, TurnEnded
from rules.table.race import MOST_A_TURN, USUAL_TURN
from rules.table.refusal import Refusal
from rules.table.seats import Actor, Seat
from rules.table.stakes import ALMOST_NO_RISK, stakes
from rules.table.state import Options, Table
from rules.table.turns import Roller, roll_on
from rules.turn import HARD, STANDARD, Turn

DAY_SECONDS, WEEK_DAYS = 24 * 3600, 7
MOST_STARS, FILLED_STARS, EFFORT_STARS = 3, 2, 1
_THURSDAY = 3  # day 0, the first of January 1970, was one
_ONE_SEAT = (Seat(),)


class Goal(NamedTuple):
    max_salt: int
    pizzas: int
    par: int  # in turns. A usual turn every time never makes it, so each day has a gamble.

    def stars(self, turns: int) -> int:
        """For filling the order in so many turns."""
        return max(EFFORT_STARS, MOST_STARS - max(0, turns - self.par))


# From Monday on. Stored orders are read by this table, so changing a row takes a migration.
WEEK = (
    Goal(STANDARD, pizzas=7, par=2),
    Goal(STANDARD, pizzas=10, par=3),
    Goal(HARD, pizzas=7, par=3),
    Goal(STANDARD, pizzas=8, par=2),
    Goal(STANDARD, pizzas=13, par=4),
    Goal(HARD, pizzas=8, par=3),
    Goal(STANDARD, pizzas=11, par=3),
)


def day_of(moment: float) -> int:
    """The number of the UTC day that holds this Unix time."""
    return int(moment // DAY_SECONDS)


def weekday(day: int) -> int:
    """Monday is 0."""
    return (day + _THURSDAY) % WEEK_DAYS


def monday_of(day: int) -> int:
    return day - weekday(day)


def goal_of(day: int) -> Goal:
    return WEEK[weekday(day)]


class Reach(NamedTuple):
    """The most stars that an order can still come to, short of extraordinary luck."""

    stars: int
    turns: int  # that are left for those stars
    a_turn: int  # the most pizzas that this asks of one turn
    is_long_shot: bool  # not even a good turn every time would fill the order


class StopCost(NamedTuple):
    """What stopping on this roll leaves within reach."""

    stars: int
    costs_a_star: bool
    is_certain: bool  # not even five pizzas in every later turn would do better


@dataclass(frozen=True, slots=True)
class Order:
    day: int  # on which it was begun
    turns: tuple[int, ...]  # the pizzas that each finished turn took; 0 is a bust
    table: Table  # once the order is closed, it has only the last turn

    @classmethod
    def begin(cls, day: int, dice: Roller) -> "Order":
        max_salt, pizzas, _ = goal_of(day)
        game = Game((0,), pizzas, Turn(max_salt))
        return cls(
            day, (), roll_on(Table(Options(max_salt, pizzas), _ONE_SEAT, game=game), dice, [])
        )

    @classmethod
    def closed(cls, day: int, turns: tuple[int, ...], last_turn: TurnEnded) -> "Order":
        return cls(day, turns, Table(seats=_ONE_SEAT, last_turn=last_turn))

    @property
    def goal(self) -> Goal:
        return goal_of(self.day)

    @property
    def left(self) -> int:
        """The pizzas that are still to be taken."""
        return self.goal.pizzas - sum(self.turns)

    @property
    def is_closed(self) -> bool:
        """Whether the order is filled, or five pizzas a turn could no longer fill it in time."""
        return not self.left or self._stars_at(MOST_A_TURN) == EFFORT_STARS

    @property
    def stars(self) -> int:
        """Of a closed order."""
        return EFFORT_STARS if self.left else self.goal.stars(len(self.turns))

    @property
    def reach(self) -> Reach:
        """Of an open order, measured by a good turn: one pizza more than a usual one."""
        a_turn = USUAL_TURN[self.goal.max_salt] + 1
        is_long_shot = self._stars_at(a_turn) == EFFORT_STARS
        stars = FILLED_STARS if is_long_shot else self._stars_at(a_turn)
        turns = self.goal.par + MOST_STARS - stars - len(self.turns)
        return Reach(stars, turns, max(a_turn, ceil(self.left / turns)), is_long_shot)

    @property
    def stop_cost(self) -> StopCost | None:
        """By the same measure as `reach`. It is None wherever saying it would mislead.

        That is so when there is no stop, when the stop fills the order, and when rolling on is sure
        to burn. While rolling on is almost safe, only a stop that gives the order up is worth a
        word. Nor is a stop called free if it takes less than a usual turn, since that leaves every
        later turn a gamble.
        """
        choice, reach = stakes(self.table.running), self.reach
        if choice is None or choice.ends_game or choice.risk == 1:
            return None
        after = replace(self, turns=(*self.turns, choice.tokens))
        if choice.risk < ALMOST_NO_RISK and not after.is_closed:
            return None
        stars = after._stars_at(reach.a_turn)
        if stars >= reach.stars and choice.tokens < USUAL_TURN[self.goal.max_salt]:
            return None
        return StopCost(stars, stars < reach.stars, stars == after._stars_at(MOST_A_TURN))

    def play(
        self, action: Action, dice: Roller, *, quoted: int
    ) -> "tuple[Order, tuple[Event, ...]] | Refusal":
        """Make a move as at any table. An order cannot be left, called off or given a hint."""
        if self.is_closed:
            return Refusal.NO_GAME
        if not isinstance(action, actions.MoverAction) or isinstance(action, actions.Hint):
            return Refusal.OLD_BUTTON
        outcome = apply(self.table, Actor(0), action, dice, quoted=quoted)
        if isinstance(outcome, Refusal):
            return outcome
        ended = [event for event in outcome.events if isinstance(event, TurnEnded)]
        order = Order(self.day, (*self.turns, *(turn.tokens for turn in ended)), outcome.table)
        if order.is_closed:
            order = Order.closed(self.day, order.turns, ended[-1])
        return order, outcome.events

    def _stars_at(self, a_turn: int) -> int:
        """The stars if every turn from now on takes so many pizzas."""
        return self.goal.stars(len(self.turns) + ceil(self.left / a_turn))
