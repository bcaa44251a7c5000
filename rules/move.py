"""What a player does with a roll, and the ways in which that can break the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache

from rules.dice import NO_DICE, TOPPINGS, Dice, Face

PIZZA_SIZE = 4


class Fault(Enum):
    """The rule that a move breaks."""

    NOT_A_PIZZA = "a pizza is four dice: at least one of its topping, the rest that or salt"
    TOO_SALTY = "the pizza holds more salt than this variant allows"
    ALREADY_BAKED = "that topping is already baked this turn"
    MISSING_DICE = "those dice are not on the table"
    NOTHING_KEPT = "rolling on needs a bake or a die set aside"
    EMPTY_HAND = "no die would be left to roll"
    NOTHING_BAKED = "stopping needs a pizza baked since the last roll"
    WRONG_DICE_COUNT = "a roll is of every die in hand"
    ROLL_FIRST = "the dice have not been rolled"
    MOVE_FIRST = "the last roll has not been played"
    TURN_OVER = "the turn is over"
    GAME_OVER = "the game is over"
    WAITING = "fewer than two players are present"
    TABLE_FULL = "every seat is taken"


class IllegalMove(ValueError):
    """Raised for anything that the rules forbid. `fault` says which rule."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault

    def __str__(self) -> str:
        return self.fault.value


@dataclass(frozen=True, slots=True, order=True)
class Pizza:
    """A recipe: a topping, and how many of its four dice are salt."""

    topping: Face
    salts: int = 0

    def __post_init__(self) -> None:
        if self.topping not in TOPPINGS or not 0 <= self.salts < PIZZA_SIZE:
            raise IllegalMove(Fault.NOT_A_PIZZA)

    @classmethod
    def parse(cls, text: str) -> "Pizza":
        """Read four dice, such as `CCC*`."""
        dice = Dice.parse(text)
        pizza = cls(min(dice, default=Face.SALT), dice[Face.SALT])
        if pizza.dice != dice:
            raise IllegalMove(Fault.NOT_A_PIZZA)
        return pizza

    @property
    def dice(self) -> Dice:
        return _dice_of(self.topping, self.salts)

    def __str__(self) -> str:
        return str(self.dice)


@cache
def _dice_of(topping: Face, salts: int) -> Dice:
    return Dice.of([topping] * (PIZZA_SIZE - salts) + [Face.SALT] * salts)


@dataclass(frozen=True, slots=True)
class Move:
    """The whole answer to one roll: bake, set aside, then roll on or stop."""

    bake: Sequence[Pizza] = ()
    keep: Dice = NO_DICE
    stop: bool = False

    def __post_init__(self) -> None:
        # Callers may pass a list; a tuple keeps the move immutable and hashable.
        object.__setattr__(self, "bake", tuple(self.bake))
