"""Chances estimated by a beam search, for more seats than induction can afford.

Going forward a turn at a time, only the likeliest standings are followed; the rest get a
`forecast`. Coming back, each mover takes the style that is best for them. Near the end of a game
the beam holds all that can happen, which is when the order of turns decides the most.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rules.strategy.forecast import can_win, forecast
from rules.strategy.graph import Floats, Ints
from rules.strategy.position import ENDINGS
from rules.strategy.repertoire import PIZZAS, repertoire
from rules.strategy.standing import TOKEN_WORTH, Standing

BEAM = 1500
_NEGLIGIBLE = 1e-6
_DEEPEST = 30
# The forecast may misjudge a mover's best style, so the other styles get this share of the weight.
_DOUBT = 0.3
_SCORE_BITS = 6


@dataclass(frozen=True, slots=True)
class _Ply:
    """The standings one turn on from those followed so far."""

    # Which of them each ending leads to, by ending and earlier standing.
    reached: Ints
    taken: Ints
    # By seat, the new mover first, and by standing.
    scores: Ints
    left: Ints
    # The new mover's, as in a `Standing`.
    place: int | None
    chances: Floats

    @property
    def goes_on(self) -> NDArray[np.bool_]:
        """Whether each standing has a turn to come: tokens are left, or a round is unfinished."""
        return (self.left > 0) | bool(self.place)

    def payoffs(self) -> Floats:
        """What each ending is worth to the one who has just moved, by earlier standing."""
        worth: Floats = self.chances[-1].take(self.reached) + TOKEN_WORTH * self.taken
        return worth.T

    def outcomes(self) -> Floats:
        """The chances in the earlier turn order, by seat, ending and earlier standing."""
        return np.roll(self.chances, 1, axis=0).take(self.reached, axis=1)


def after_turn(standing: Standing) -> Floats:
    """The chances once the mover has banked 0 to 5 pizzas, by ending and seat."""
    book = repertoire(standing.max_salt)
    scores, left = np.array([standing.scores]).T, np.array([standing.tokens_left])
    first = ply = _advance(standing, scores, left, standing.place)
    weights: NDArray[np.number] = np.ones(len(ply.left))
    path: list[tuple[_Ply, Ints, _Ply]] = []
    while len(path) < _DEEPEST and (followed := _likeliest(weights * ply.goes_on)).size:
        earlier = ply
        ply = _advance(standing, ply.scores[:, followed], ply.left[followed], ply.place)
        path.append((earlier, followed, ply))
        turns = (1 - _DOUBT) * book.best_turns(ply.payoffs()) + _DOUBT * book.styles.mean(axis=0)
        weights = np.bincount(ply.reached.ravel(), (turns.T * weights[followed]).ravel())
    for earlier, followed, ply in reversed(path):
        turns = book.best_turns(ply.payoffs())
        earlier.chances[:, followed] = np.einsum("sek,ke->sk", ply.outcomes(), turns)
    return first.outcomes()[:, :, 0].T.astype(float)


def _likeliest(weights: NDArray[np.number]) -> Ints:
    likely = np.flatnonzero(weights > _NEGLIGIBLE)
    likeliest: Ints = likely[(-weights[likely]).argsort(kind="stable")[:BEAM]]
    return likeliest


def _advance(standing: Standing, scores: Ints, left: Ints, place: int | None) -> _Ply:
    if place is None:
        taken = np.minimum(PIZZAS[:, None], left)
    else:
        taken = np.tile(PIZZAS[:, None], len(left))
        place = (place + 1) % len(scores)
    then_left = np.maximum(left - taken, 0).ravel()
    then = np.tile(np.roll(scores, -1, axis=0).astype(np.int8), len(ENDINGS))
    then[-1] += taken.ravel()
    # Standings that differ only in the scores of players who cannot win are the same.
    then *= can_win(then, then_left, standing.absent, place)
    keys = then_left
    for score in then:
        keys = keys << _SCORE_BITS | score
    _, different, reached = np.unique(keys, return_index=True, return_inverse=True)
    then, then_left = then[:, different], then_left[different]
    chances = forecast(standing.max_salt, then, then_left, standing.absent, place)
    return _Ply(reached.reshape(taken.shape), taken, then, then_left, place, chances)
