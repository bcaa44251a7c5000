"""Chances estimated by playing the game out, for more seats than induction can afford."""

from functools import lru_cache

import numpy as np

from rules.game import MAX_PLAYERS, MAX_TOKENS
from rules.strategy.graph import Floats, Ints
from rules.strategy.position import BUST, ENDINGS
from rules.strategy.repertoire import PIZZAS, repertoire
from rules.strategy.standing import Absent, Standing, shares
from rules.turn import VARIANTS

GAMES = 2000
_SEED = 20
# A softmax this sharp, per standard deviation, gives about the chance of being the greatest.
_SHARPNESS = 1.3
# With no token left, a lead of one is certain.
_CERTAIN = 20.0
# Makes a player with no hope play for tokens. It must survive single precision.
_TOKEN_WORTH = 1e-5


def after_turn(standing: Standing) -> Floats:
    """The chances once the mover has banked 0 to 5 pizzas, by ending and seat."""
    seats = len(standing.scores)
    takes, by_ending = np.unique(np.minimum(PIZZAS, standing.tokens_left), return_inverse=True)
    taken = takes.repeat(GAMES)
    scores = np.tile(np.array(standing.scores, np.int8)[:, None], len(taken))
    scores[0] += taken
    _play_out(standing, scores, standing.tokens_left - taken)
    chances: Floats = shares(scores.T, standing.absent).reshape(-1, GAMES, seats).mean(axis=1)
    return chances[by_ending]


def _play_out(standing: Standing, scores: Ints, left: Ints) -> None:
    """Play each column of `scores` to the end, in place, beginning with the second seat."""
    book = repertoire(standing.max_salt)
    thresholds = book.styles.cumsum(axis=1)[:, :-1].T
    luck = np.random.default_rng(_SEED)
    mover = 0
    while (live := np.flatnonzero(left)).size:
        mover = (mover + 1) % len(scores)
        in_order = np.roll(scores[:, live], -mover, axis=0)
        styles = book.pick(_guess(standing.max_salt, in_order, left[live], standing.absent).T)
        # Every ending meets the same evenly spread luck, so that their differences are not noise.
        draws = (luck.permutation(GAMES) + luck.random()) / GAMES
        pizzas = (draws[live % GAMES] > thresholds.take(styles, axis=1)).sum(axis=0)
        taken = np.minimum(pizzas, left[live])
        scores[mover, live] += taken
        left[live] -= taken


def _guess(max_salt: int, scores: Ints, left: Ints, absent: Absent) -> Floats:
    """The mover's rough chance, by ending and game: a softmax of the expected final scores."""
    income, sharpness = _prospects(max_salt, len(scores))
    taken = np.minimum(PIZZAS[:, None], left)
    then_left = left - taken
    own = income[-1].take(then_left) + scores[0] + taken.astype(np.float32)
    sharp = sharpness.take(then_left)

    def threat(final: Floats | int) -> Floats:
        weight: Floats = np.exp(((final - own) * sharp).clip(-_CERTAIN, _CERTAIN))
        return weight

    threats = absent.seats * threat(absent.score)
    for score, to_come in zip(scores[1:], income, strict=False):
        threats += threat(to_come.take(then_left) + score)
    guess: Floats = 1 / (1 + threats) + _TOKEN_WORTH * taken
    return guess


@lru_cache(maxsize=len(VARIANTS) * MAX_PLAYERS)
def _prospects(max_salt: int, seats: int) -> tuple[Floats, Floats]:
    """What steady play still brings each seat, by tokens left; and how telling a lead is then."""
    steady = repertoire(max_salt).steady
    mean, square = np.zeros((2, MAX_TOKENS + 1, seats))
    hand_on = np.roll(np.eye(seats), 1, axis=0)
    through_busts = np.linalg.inv(np.eye(seats) - steady[BUST] * hand_on)
    for left in range(1, MAX_TOKENS + 1):
        for pizzas in ENDINGS[1:]:
            taken = min(pizzas, left)
            now = taken * np.eye(seats)[0]
            later, later_square = hand_on @ mean[left - taken], hand_on @ square[left - taken]
            mean[left] += steady[pizzas] * (now + later)
            square[left] += steady[pizzas] * (now**2 + 2 * now * later + later_square)
        mean[left], square[left] = through_busts @ mean[left], through_busts @ square[left]
    spread = np.sqrt((square - mean**2).mean(axis=1))
    sharpness = _SHARPNESS / np.maximum(spread, _SHARPNESS / _CERTAIN)
    return mean.T.astype(np.float32, order="C"), sharpness.astype(np.float32)
