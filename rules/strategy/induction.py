"""Everyone's chance at every score, worked back from the last token. For two to four seats."""

from collections.abc import Callable
from itertools import combinations
from math import comb, prod

import numpy as np
from numpy.typing import DTypeLike

from rules.strategy.graph import Floats, Ints
from rules.strategy.position import BUST, ENDINGS
from rules.strategy.repertoire import PIZZAS
from rules.strategy.standing import TOKEN_WORTH, Absent, Standing, shares, takings

# Turns rows of payoffs into the chance of each ending under the best play for them.
BestTurns = Callable[[Floats], Floats]

_SETTLED = 1e-12
# Plans nearly always settle in four rounds. But with a third party to beat, two players who both
# replan can swap plans for ever, so later rounds let one go first. If even that does not settle
# it, the last round stands.
_ROUNDS_TOGETHER, _ROUNDS = 5, 20


class Induction:
    """The chances in one kind of game: so many present seats, who share so many tokens.

    There is a layer for each number of tokens left, made when it is first needed. It has a column
    for each seat, in turn order from the mover, and a row for each way that they can trail the
    leader. With nobody absent only these gaps matter, so a table also serves a pool that is
    smaller by a token for each seat, or by several. `every_pool` adds the pools in between.

    With equal turns there is such a layer for each place that the mover can have in the round,
    and the tokens left go below 0 as the last round overdraws the pool. The house rules have no
    rounds, so there every mover has place 0. Either way, a game ends at place 0 with no tokens.
    """

    def __init__(
        self,
        seats: int,
        tokens: int,
        absent: Absent,
        best_turns: BestTurns,
        kept_as: DTypeLike,
        equal_turns: bool = False,
        every_pool: bool = False,
    ) -> None:
        self._seats = seats
        self._tokens = tokens
        self._absent = absent
        self._best_turns = best_turns
        self._kept_as = kept_as
        self._equal_turns = equal_turns
        self._totals = seats if every_pool else 1
        self._places = seats if equal_turns else 1
        self._most = most = tokens + (seats * max(ENDINGS) if equal_turns else 0)
        # Every way to share the most tokens. Those that leave the last seat the most come first,
        # so that taking tokens from it turns the head of this list into the list for fewer.
        bars = np.array(list(combinations(range(most + seats - 1), seats - 1)))
        listing = np.diff(bars, prepend=-1, append=most + seats - 1) - 1
        self._listing = listing[bars[:, -1].argsort(kind="stable")].astype(np.int8)
        self._layers: dict[tuple[int, int], Floats] = {}
        self._grown_to = 0
        # By tokens left, the sorted keys of a layer's rows.
        self._keys: dict[int, Ints] = {}

    def after_turn(self, standing: Standing) -> Floats:
        """The chances once the mover has banked 0 to 5 pizzas, by ending and seat."""
        while self.grow(standing.tokens_left):
            pass
        scores, place = np.array([standing.scores]), standing.place or 0
        outcomes: Floats = self._outcomes(scores, standing.tokens_left, place, ENDINGS)[0]
        return outcomes.astype(float)

    def grow(self, tokens_left: int) -> bool:
        """Make the next layer on the way to so many tokens left. Says whether one was missing."""
        if (left := self._grown_to + 1) > tokens_left:
            return False
        layers = np.split(self._solve(left).astype(self._kept_as), self._places)
        self._layers |= {(left, place): layer for place, layer in enumerate(layers)}
        self._grown_to = left
        return True

    def _solve(self, left: int) -> Floats:
        """Policy iteration: a bust hands the same tokens on, so these layers depend on each other.

        The rows of all places are solved as one array, a place after another.
        """
        scores, places = self._scores(left), range(self._places)
        banked = np.concatenate([self._outcomes(scores, left, p, ENDINGS[1:]) for p in places])
        passed = self._rows(np.roll(scores, -1, axis=1), left)
        handed_on = np.concatenate([self._next(p) * len(scores) + passed for p in places])
        tokens = TOKEN_WORTH * takings(left, self._equal_turns)
        # The first guess is that a bust is as good as one pizza.
        payoffs = banked[:, [0, *range(banked.shape[1])], 0] + tokens
        turns = self._best_turns(payoffs)
        for done in range(_ROUNDS):
            chances = _close_cycle(turns, banked, handed_on)
            bust = chances[handed_on, -1]
            stale = abs(bust - payoffs[:, BUST]) > _SETTLED
            if done >= _ROUNDS_TOGETHER:
                stale &= ~stale[handed_on] | (np.arange(len(stale)) <= handed_on)
            if not stale.any():
                break
            payoffs[stale, BUST] = bust[stale]
            turns[stale] = self._best_turns(payoffs[stale])
        return chances

    def _outcomes(self, scores: Ints, left: int, place: int, endings: range) -> Floats:
        """The chances after each of these endings, by row of `scores`, ending and seat."""
        outcomes = np.empty((len(scores), len(endings), self._seats), self._kept_as)
        for column, taken in enumerate(takings(left, self._equal_turns)[endings].tolist()):
            passed = np.roll(scores, -1, axis=1)
            passed[:, -1] += taken
            layer = self._layer(left - taken, self._next(place))
            outcomes[:, column] = np.roll(layer[self._rows(passed, left - taken)], 1, axis=1)
        return outcomes

    def _layer(self, left: int, place: int) -> Floats:
        """Layers with tokens left are made by `grow`, and the rest here."""
        if (left, place) not in self._layers:
            self._layers[left, place] = self._last_round(left, place).astype(self._kept_as)
        return self._layers[left, place]

    def _last_round(self, left: int, place: int) -> Floats:
        """With the pool empty, even a bust brings the end nearer, so there is no cycle."""
        scores = self._scores(left)
        if place == 0:
            return shares(scores, self._absent)
        outcomes = self._outcomes(scores, left, place, ENDINGS)
        turns = self._best_turns(outcomes[:, :, 0] + TOKEN_WORTH * PIZZAS)
        chances: Floats = np.einsum("re,res->rs", turns, outcomes)
        return chances

    def _next(self, place: int) -> int:
        return (place + 1) % self._places

    def _scores(self, left: int) -> Ints:
        """List the rows of the layers with so many tokens left: one list of scores for each."""
        held = self._tokens - left
        totals = range(held + 1)[-self._totals :]
        scores = np.concatenate([self._ways_to_share(total) for total in totals])
        self._keys[left], examples = np.unique(self._key(scores, left), return_index=True)
        return scores[examples]

    def _ways_to_share(self, tokens: int) -> Ints:
        scores: Ints = self._listing[: comb(tokens + self._seats - 1, self._seats - 1)].copy()
        scores[:, -1] -= self._most - tokens
        return scores

    def _rows(self, scores: Ints, left: int) -> Ints:
        """Where these scores are in their layer."""
        return self._keys[left].searchsorted(self._key(scores, left))

    def _key(self, scores: Ints, left: int) -> Ints:
        """Everyone's gap to the leader, as one number. Gaps too wide to close are all alike."""
        too_wide = max(left, 1) + max(ENDINGS) if self._equal_turns else left + 1
        by_seat = list(scores.T)
        if self._absent.seats:
            by_seat.append(np.full(len(scores), self._absent.score))
        gaps = np.minimum(np.max(by_seat, axis=0) - by_seat, too_wide)
        shape = (too_wide + 1,) * len(gaps)
        keys: Ints = np.ravel_multi_index(tuple(gaps), shape)
        return keys.astype(np.min_scalar_type(prod(shape)))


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
