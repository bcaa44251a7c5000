"""What each way of ending the present turn does to everyone's chance of winning."""

from functools import lru_cache

import numpy as np

from rules.game import MIN_PLAYERS, Game
from rules.strategy import lookahead
from rules.strategy.graph import Floats, graph
from rules.strategy.induction import Induction
from rules.strategy.position import ENDINGS
from rules.strategy.repertoire import repertoire
from rules.strategy.standing import NOBODY, Absent, Standing

EXACT_SEATS = 2


def is_exact(game: Game) -> bool:
    return len(_turn_order(game)) == EXACT_SEATS


def after_turn(game: Game) -> Floats:
    """Every seat's chance once the mover has banked 0 to 5 pizzas, by ending and seat.

    Whoever is away is taken to stay away, with their tokens.
    """
    order = _turn_order(game)
    scores = tuple(game.scores[seat] for seat in order)
    away = {seat: score for seat, score in enumerate(game.scores) if seat not in order}
    best = max(away.values(), default=0)
    # Below the average of the others' final scores nobody can win, and a table can be shared.
    in_reach = best * len(order) >= sum(scores) + game.tokens_left
    rivals = [seat for seat, score in away.items() if in_reach and score == best]
    absent = Absent(best, len(rivals)) if rivals else NOBODY

    present = chances(Standing(game.turn.max_salt, scores, game.tokens_left, absent))
    by_seat = np.zeros((len(ENDINGS), len(game.scores)))
    by_seat[:, order] = present
    if rivals:
        by_seat[:, rivals] = (1 - present.sum(axis=1, keepdims=True)) / len(rivals)
    return by_seat.clip(0, 1)


def chances(standing: Standing) -> Floats:
    """As `after_turn`, for the present seats in turn order, by the best method they allow."""
    seats = len(standing.scores)
    if seats not in _TABLES:
        return lookahead.after_turn(standing)
    table = _TABLES[seats](standing.max_salt, seats, standing.tokens, standing.absent)
    return table.after_turn(standing)


def _turn_order(game: Game) -> list[int]:
    """The seats that take turns, the mover first. A game that waits expects everyone back."""
    seats = game.present if len(game.present) >= MIN_PLAYERS else range(len(game.scores))
    return sorted(seats, key=lambda seat: (seat - game.mover) % len(game.scores))


def _exact(max_salt: int, seats: int, tokens: int, absent: Absent) -> Induction:
    return Induction(seats, tokens, absent, graph(max_salt).best_turns, np.float64)


def _estimated(max_salt: int, seats: int, tokens: int, absent: Absent) -> Induction:
    return Induction(seats, tokens, absent, repertoire(max_salt).best_turns, np.float32)


# With 50 tokens a table takes 30 kB, 300 kB and 5 MB. One for five seats would take 70 MB.
_TABLES = {
    EXACT_SEATS: lru_cache(maxsize=32)(_exact),
    3: lru_cache(maxsize=6)(_estimated),
    4: lru_cache(maxsize=3)(_estimated),
}
