"""A few fixed ways to play a whole turn. Estimates choose among them instead of solving it."""

from functools import cache
from itertools import product

import numpy as np

from rules.strategy.graph import Floats, Ints, graph
from rules.strategy.position import ENDINGS

PIZZAS = np.array(ENDINGS)
# A style aims at so many pizzas, which are worth 1. These say what each pizza beyond the aim
# adds, and what share of its worth a turn keeps when it falls short.
_GREEDS = (-0.5, 0.001, 0.3, 1.0)
_CONSOLATIONS = (0.0, 0.6)


class Repertoire:
    """`styles` holds the chance of each ending, by style. `steady` is the one for most tokens."""

    def __init__(self, max_salt: int) -> None:
        aims = [
            np.where(aim > PIZZAS, consolation * PIZZAS / aim, 1 + greed * (PIZZAS - aim)).clip(0)
            for aim, greed, consolation in product(ENDINGS[1:], _GREEDS, _CONSOLATIONS)
        ]
        turns = graph(max_salt).best_turns(np.array([PIZZAS, *aims], float))
        self.steady: Floats = turns[0]
        _, different = np.unique(turns.round(2), axis=0, return_index=True)
        self.styles: Floats = turns[different]

    def pick(self, payoffs: Floats) -> Ints:
        """The best style for each row of `payoffs`."""
        picked: Ints = (payoffs @ self.styles.T).argmax(axis=1)
        return picked

    def best_turns(self, payoffs: Floats) -> Floats:
        """As `Graph.best_turns`, nearly as well and a thousand times as fast."""
        return self.styles[self.pick(payoffs)]


@cache
def repertoire(max_salt: int) -> Repertoire:
    """The repertoire of a variant, built once."""
    return Repertoire(max_salt)
