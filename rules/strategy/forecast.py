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
# How much a lead of one standard deviation tells. These and the share are fitted to solved games.
_SHARPNESS = 1.3
_SHARPNESS_WITH_EQUAL_TURNS = 2.0
# The spread is 0 once the game is over, and must not be divided by.
_LEAST_SPREAD = 0.1


def forecast(max_salt: int, scores: Ints, left: Ints, absent: Absent, place: int | None) -> Floats:
    """A softmax of the expected final scores. It and `scores` go by seat, then by standing."""
    if place is None:
        income, sharpness = _prospects(max_salt, len(scores))
    else:
        income, sharpness = _prospects_with_equal_turns(max_salt, len(scores), place)
    finals = income.take(left, axis=1) + scores.astype(np.float32)
    best, sharp = np.maximum(finals.max(axis=0), absent.score), sharpness.take(left)
    weights = np.exp(sharp * (finals - best)) * can_win(scores, left, absent, place)
    of_absent = absent.seats * np.exp(sharp * (absent.score - best))
    of_absent *= absent.score >= scores.max(axis=0)
    chances: Floats = weights / (weights.sum(axis=0) + of_absent)
    return chances


def can_win(scores: Ints, left: Ints, absent: Absent, place: int | None) -> Ints:
    """Whether a seat could still draw level with the leader, by seat and standing."""
    most = left
    if place is not None:
        # A player can take all but the last token, and then a whole turn more.
        still_due = np.arange(len(scores))[:, None] < -place % len(scores)
        most = np.where(left > 0, left - 1 + max(ENDINGS), still_due * max(ENDINGS))
    hopeful: Ints = scores >= np.maximum(scores.max(axis=0), absent.score) - most
    return hopeful


@cache
def _prospects(max_salt: int, seats: int) -> tuple[Floats, Floats]:
    """What each seat can still expect, by tokens left; and how telling a lead is then."""
    turn = _ordinary_turn(max_salt)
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


@cache
def _prospects_with_equal_turns(max_salt: int, seats: int, place: int) -> tuple[Floats, Floats]:
    """As `_prospects`. The pool caps nobody, so all follows from how many turns are to come."""
    turn = _ordinary_turn(max_salt)
    # By tokens left, the mover's place, and the place of the seat that will have those turns.
    turns = np.zeros((MAX_TOKENS + 1, seats, seats))
    turns[0, 1:] = np.triu(np.ones((seats, seats)))[1:]
    hand_on = np.roll(np.eye(seats), 1, axis=1)
    through_busts = np.linalg.inv(np.eye(seats) - turn[BUST] * hand_on)
    for left in range(1, MAX_TOKENS + 1):
        later = sum(turn[pizzas] * turns[max(0, left - pizzas)] for pizzas in ENDINGS[1:])
        turns[left] = through_busts @ (np.eye(seats) + hand_on @ later)
    to_come = np.roll(turns[:, place], -place, axis=1)
    mean = turn @ PIZZAS
    spread = np.sqrt(to_come.mean(axis=1) * (turn @ PIZZAS**2 - mean**2))
    sharpness = _SHARPNESS_WITH_EQUAL_TURNS / np.maximum(spread, _LEAST_SPREAD)
    return (mean * to_come.T).astype(np.float32, order="C"), sharpness.astype(np.float32)


def _ordinary_turn(max_salt: int) -> Floats:
    """The chance of each ending."""
    book = repertoire(max_salt)
    bold = book.best_turns(np.array([PIZZAS >= _BOLD_AIM], float))[0]
    turn: Floats = (1 - _BOLD_SHARE) * book.steady + _BOLD_SHARE * bold
    return turn
