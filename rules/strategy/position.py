"""A turn between two rolls, and its rolls, with the toppings treated as interchangeable."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

from rules.dice import FACES, TOPPINGS, Dice, Face
from rules.move import Move, Pizza
from rules.turn import Turn


class Position(NamedTuple):
    """All that matters for the rest of a turn."""

    # The dice set aside for each unbaked topping, fewest first.
    piles: tuple[int, ...]
    salts: int
    # Dice set aside for a topping that has since been baked.
    stuck: int

    @classmethod
    def of(cls, baked: frozenset[Face], aside: Dice) -> "Position":
        counts = aside.counts
        piles = sorted([counts[topping] for topping in TOPPINGS if topping not in baked])
        salts = counts[Face.SALT]
        return cls(tuple(piles), salts, sum(counts) - sum(piles) - salts)

    @property
    def pizzas(self) -> int:
        return len(TOPPINGS) - len(self.piles)

    def example(self, max_salt: int) -> Turn:
        """One of the turns that are in this position: the last toppings are the baked ones."""
        on_baked = (self.stuck, 0, 0, 0, 0)[: self.pizzas]
        aside = Dice((*self.piles, *on_baked, self.salts))
        return Turn(max_salt, frozenset(TOPPINGS[len(self.piles) :]), aside)

    def rolls(self, max_salt: int) -> Iterator[tuple[Turn, float]]:
        """The example with each really different roll on the table, and that roll's chance."""
        turn = self.example(max_salt)
        kinds: dict[object, tuple[Dice, float]] = {}
        for roll, chance in _every_roll(turn.hand):
            kind = (roll.counts[Face.SALT], *sorted(zip(self.piles, roll.counts, strict=False)))
            first, so_far = kinds.get(kind, (roll, 0.0))
            kinds[kind] = first, so_far + chance
        return ((turn.roll(roll), chance) for roll, chance in kinds.values())


START = Position.of(frozenset(), Dice())
# Where a move leads: to a position, or to the end of the turn with so many pizzas. A bust is 0.
Node = Position | int
BUST = 0
ENDINGS = range(len(TOPPINGS) + 1)


def destination(turn: Turn, move: Move) -> Node:
    """Where a move leads. It must be legal: `Turn.play` would check, at several times the cost."""
    if move.stop:
        return len(turn.baked) + len(move.bake)
    if not move.bake:
        return Position.of(turn.baked, turn.aside + move.keep)
    toppings, dice = _ingredients(tuple(move.bake))
    return Position.of(turn.baked | toppings, turn.aside - dice + move.keep)


@cache
def _ingredients(pizzas: tuple[Pizza, ...]) -> tuple[frozenset[Face], Dice]:
    toppings = frozenset(pizza.topping for pizza in pizzas)
    return toppings, sum((pizza.dice for pizza in pizzas), Dice())


@cache
def _every_roll(hand: int) -> list[tuple[Dice, float]]:
    rolls = map(Dice.of, combinations_with_replacement(FACES, hand))
    return [
        (roll, factorial(hand) / prod(map(factorial, roll.counts)) / len(FACES) ** hand)
        for roll in rolls
    ]
