"""Everyone's chance at every score, worked back from the last token. For two to four seats."""

from collections.abc import Callable
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import DTypeLike

from rules.strategy.graph import Floats, Ints
from rules.strategy.position import BUST, ENDINGS
from rules.strategy.repertoire import PIZZAS
from rules.strategy.standing import TOKEN_WORTH, Absent, Standing, shares

# Turns rows of payoffs into the chance of each ending under the best play for them.
BestTurns = Callable[[Floats], Floats]

_SETTLED = 1e-12
# Plans nearly always settle in four rounds. But with a third party to beat, two players who both
# replan can swap plans for ever, so later rounds let one go first. If even that does not settle
# it, the last round stands.
_ROUNDS_TOGETHER, _ROUNDS = 5, 20


class Induction:
    """The chances in one kind of game: so many present seats, who share so many tokens.

    There is a layer for each number of tokens left, made when it is first needed. It has a row
    for each list of scores, and a column for each seat. Both go in turn order, mover first.
    """

    def __init__(
        self, seats: int, tokens: int, absent: Absent, best_turns: BestTurns, kept_as: DTypeLike
    ) -> None:
        self._seats = seats
        self._tokens = tokens
        self._best_turns = best_turns
        self._kept_as = kept_as
        self._binomials = np.array(
            [[comb(held + seat, seat + 1) for held in range(tokens + 1)] for seat in range(seats)]
        )
        # A row's number does not depend on the last score, so one listing serves every layer.
        bars = np.array(list(combinations(range(tokens + seats - 1), seats - 1)))
        finals = np.diff(bars, prepend=-1, append=tokens + seats - 1) - 1
        self._finals = finals[self._rows(finals).argsort()].astype(np.int8)
        self._layers: list[Floats] = [shares(self._finals, absent).astype(kept_as)]

    def after_turn(self, standing: Standing) -> Floats:
        """The chances once the mover has banked 0 to 5 pizzas, by ending and seat."""
        while len(self._layers) <= standing.tokens_left:
            self._layers.append(self._solve(len(self._layers)).astype(self._kept_as))
        scores = np.array([standing.scores])
        return np.array([self._after(scores, standing.tokens_left, n)[0] for n in ENDINGS], float)

    def _solve(self, left: int) -> Floats:
        """Policy iteration: a bust hands the same tokens on, so a layer depends on itself."""
        scores = self._scores(left)
        banked = np.stack([self._after(scores, left, n) for n in ENDINGS[1:]], axis=1, dtype=float)
        handed_on = self._rows(np.roll(scores, -1, axis=1))
        tokens = TOKEN_WORTH * np.minimum(PIZZAS, left)
        # The first guess is that a bust is as good as one pizza.
        payoffs = banked[:, [0, *range(banked.shape[1])], 0] + tokens
        turns = self._best_turns(payoffs)
        for done in range(_ROUNDS):
            chances = _close_cycle(turns, banked, handed_on)
            bust = chances[handed_on, -1]
            stale = abs(bust - payoffs[:, BUST]) > _SETTLED
            if done >= _ROUNDS_TOGETHER:
                stale &= ~stale[handed_on] | (np.arange(len(scores)) <= handed_on)
            if not stale.any():
                break
            payoffs[stale, BUST] = bust[stale]
            turns[stale] = self._best_turns(payoffs[stale])
        return chances

    def _after(self, scores: Ints, left: int, pizzas: int) -> Floats:
        taken = min(pizzas, left)
        passed = np.roll(scores, -1, axis=1)
        passed[:, -1] += taken
        return np.roll(self._layers[left - taken].take(self._rows(passed), axis=0), 1, axis=1)

    def _scores(self, left: int) -> Ints:
        """Every way to share the tokens already taken, in the order of a layer's rows."""
        count = comb(self._tokens - left + self._seats - 1, self._seats - 1)
        scores = self._finals[:count].astype(int)
        scores[:, -1] -= left
        return scores

    def _rows(self, scores: Ints) -> Ints:
        """Where these scores are in their layer, by the combinatorial number system."""
        held = scores[:, :-1].cumsum(axis=1)
        rows: Ints = self._binomials[np.arange(self._seats - 1), held].sum(axis=1)
        return rows


def _close_cycle(turns: Floats, banked: Floats, handed_on: Ints) -> Floats:
    """The chances under fixed plans. After a bust by everyone, the game is where it was."""
    busts = turns[:, BUST, None]
    scored = np.einsum("re,res->rs", turns[:, 1:], banked)
    chances, all_bust = scored, busts
    for _ in range(banked.shape[2] - 1):
        chances = scored + busts * np.roll(chances.take(handed_on, axis=0), 1, axis=1)
        all_bust = busts * all_bust[handed_on]
    closed: Floats = chances / (1 - all_bust)
    return closed
