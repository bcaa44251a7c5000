"""A quick, rough guess at everyone's chance, from what ordinary play would still bring them."""

from functools import cache

import numpy as np

from rules.game import MAX_TOKENS
from rules.strategy.graph import Floats, Ints
from rules.strategy.position import BUST, ENDINGS
from rules.strategy.repertoire import PIZZAS, repertoire
from rules.strategy.standing import Absent

# Whoever is behind gambles, so ordinary play goes for four pizzas in this share of its turns.
_BOLD_SHARE, _BOLD_AIM = 0.3, 4
# How much a lead of one standard deviation tells. This and the share are fitted to solved games.
_SHARPNESS = 1.3
# The spread is 0 once the game is over, and must not be divided by.
_LEAST_SPREAD = 0.1


def forecast(max_salt: int, scores: Ints, left: Ints, absent: Absent) -> Floats:
    """A softmax of the expected final scores. It and `scores` go by seat, then by standing."""
    income, sharpness = _prospects(max_salt, len(scores))
    finals = income.take(left, axis=1) + scores.astype(np.float32)
    best, sharp = np.maximum(finals.max(axis=0), absent.score), sharpness.take(left)
    weights = np.exp(sharp * (finals - best)) * can_win(scores, left, absent)
    of_absent = absent.seats * np.exp(sharp * (absent.score - best))
    of_absent *= absent.score >= scores.max(axis=0)
    chances: Floats = weights / (weights.sum(axis=0) + of_absent)
    return chances


def can_win(scores: Ints, left: Ints, absent: Absent) -> Ints:
    """Whether a seat could still draw level with the leader, by seat and standing."""
    hopeful: Ints = scores >= np.maximum(scores.max(axis=0), absent.score) - left
    return hopeful


@cache
def _prospects(max_salt: int, seats: int) -> tuple[Floats, Floats]:
    """What each seat can still expect, by tokens left; and how telling a lead is then."""
    book = repertoire(max_salt)
    bold = book.best_turns(np.array([PIZZAS >= _BOLD_AIM], float))[0]
    turn = (1 - _BOLD_SHARE) * book.steady + _BOLD_SHARE * bold
    mean, square = np.zeros((2, MAX_TOKENS + 1, seats))
    hand_on = np.roll(np.eye(seats), 1, axis=0)
    through_busts = np.linalg.inv(np.eye(seats) - turn[BUST] * hand_on)
    for left in range(1, MAX_TOKENS + 1):
        for pizzas in ENDINGS[1:]:
            taken = min(pizzas, left)
            now = taken * np.eye(seats)[0]
            later, later_square = hand_on @ mean[left - taken], hand_on @ square[left - taken]
            mean[left] += turn[pizzas] * (now + later)
            square[left] += turn[pizzas] * (now**2 + 2 * now * later + later_square)
        mean[left], square[left] = through_busts @ mean[left], through_busts @ square[left]
    spread = np.sqrt((square - mean**2).mean(axis=1))
    sharpness = _SHARPNESS / np.maximum(spread, _LEAST_SPREAD)
    return mean.T.astype(np.float32, order="C"), sharpness.astype(np.float32)
