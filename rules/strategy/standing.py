"""A game between two turns, as its present players see it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rules.strategy.graph import Floats, Ints
from rules.strategy.repertoire import PIZZAS

# What a token is worth beside a win. Far too little to move a chance, it makes a player whose
# fate is sealed play for the most tokens.
TOKEN_WORTH = 1e-10


class Absent(NamedTuple):
    """The best score among those who take no more turns, and how many of them hold it."""

    score: int = 0
    seats: int = 0


NOBODY = Absent()


@dataclass(frozen=True, slots=True)
class Standing:
    max_salt: int
    # In turn order, the mover's first.
    scores: tuple[int, ...]
    tokens_left: int
    absent: Absent = NOBODY
    # With equal turns, how many of these players come before the mover in a round.
    place: int | None = None

    @property
    def tokens(self) -> int:
        """What the present players will hold between them at the end, or more with equal turns."""
        return sum(self.scores) + self.tokens_left

    @property
    def equal_turns(self) -> bool:
        return self.place is not None


def takings(left: int, equal_turns: bool) -> Ints:
    """The tokens that 0 to 5 pizzas take from a pool of `left`."""
    return PIZZAS if equal_turns else np.minimum(PIZZAS, left)


def shares(scores: Ints, absent: Absent) -> Floats:
    """Each present player's share of the win, for each row of final scores."""
    best = np.maximum(scores.max(axis=1, keepdims=True), absent.score)
    winners = scores == best
    tied = winners.sum(axis=1, keepdims=True) + absent.seats * (best == absent.score)
    result: Floats = winners / tied
    return result
