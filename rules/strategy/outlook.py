"""What each way of ending the present turn does to everyone's chance of winning."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from rules.game import MAX_TOKENS, MIN_PLAYERS, Game
from rules.strategy import lookahead
from rules.strategy.graph import Floats, graph
from rules.strategy.induction import Induction
from rules.strategy.position import ENDINGS
from rules.strategy.repertoire import repertoire
from rules.strategy.standing import NOBODY, Absent, Standing

EXACT_SEATS = 2
# The most seats that get a table, by whether turns are equal. One more would take tens of MB.
_MOST_SEATS = {False: 4, True: 3}


def is_exact(game: Game) -> bool:
    return len(_turn_order(game)) == EXACT_SEATS


def after_turn(game: Game) -> Floats:
    """Every seat's chance once the mover has banked 0 to 5 pizzas, by ending and seat.

    Whoever is away is taken to stay away, with their tokens.
    """
    order = _turn_order(game)
    standing, rivals = _standing(game, order)
    present = chances(standing)
    by_seat = np.zeros((len(ENDINGS), len(game.scores)))
    by_seat[:, order] = present
    if rivals:
        by_seat[:, rivals] = (1 - present.sum(axis=1, keepdims=True)) / len(rivals)
    return by_seat.clip(0, 1)


def prepare(game: Game) -> bool:
    """Make a little more of the table that this game shares with others. Says if any was missing.

    A whole table takes a second or so, and this lets a caller do other work in between.
    """
    standing, _ = _standing(game, _turn_order(game))
    table = _shared_table(standing)
    return table is not None and table.grow(standing.tokens_left)


def chances(standing: Standing) -> Floats:
    """As `after_turn`, for the present seats in turn order, by the best method they allow."""
    seats, equal_turns = len(standing.scores), standing.equal_turns
    if seats > _MOST_SEATS[equal_turns]:
        return lookahead.after_turn(standing)
    if shared := _shared_table(standing):
        return shared.after_turn(standing)
    tables: Callable[..., Induction] = (
        _for_one_pool_of_two if seats == EXACT_SEATS else _for_one_pool
    )
    if not standing.tokens_left:
        # In the last round the total grows with each turn, so its small table is not worth keeping.
        tables = _table
    table = tables(standing.max_salt, seats, standing.tokens, standing.absent, equal_turns)
    return table.after_turn(standing)


def _shared_table(standing: Standing) -> Induction | None:
    seats, equal_turns, tokens = len(standing.scores), standing.equal_turns, standing.tokens
    is_usual = standing.tokens_left and standing.absent == NOBODY and tokens <= MAX_TOKENS
    if not is_usual or seats > _MOST_SEATS[equal_turns]:
        return None
    # An exact table is slow to make, so odd and even pools each have their own half.
    tokens = MAX_TOKENS - (MAX_TOKENS - tokens) % 2 if seats == EXACT_SEATS else MAX_TOKENS
    return _shared(standing.max_salt, seats, tokens, NOBODY, equal_turns)


def _standing(game: Game, order: list[int]) -> tuple[Standing, list[int]]:
    """How the seats in `order` stand, and the absent seats that could still win."""
    scores = tuple(game.scores[seat] for seat in order)
    away = {seat: score for seat, score in enumerate(game.scores) if seat not in order}
    best = max(away.values(), default=0)
    # Below the average of the others' final scores nobody can win, and a table can be shared.
    in_reach = best * len(order) >= sum(scores) + game.tokens_left
    rivals = [seat for seat, score in away.items() if in_reach and score == best]
    absent = Absent(best, len(rivals)) if rivals else NOBODY
    place = _place(game, order) if game.equal_turns else None
    return Standing(game.turn.max_salt, scores, game.tokens_left, absent, place), rivals


def _turn_order(game: Game) -> list[int]:
    """The seats that take turns, the mover first. A game that waits expects everyone back."""
    seats = game.present if len(game.present) >= MIN_PLAYERS else range(len(game.scores))
    return sorted(seats, key=lambda seat: (seat - game.mover) % len(game.scores))


def _place(game: Game, order: list[int]) -> int:
    """How many of these seats come before the mover in a round."""
    in_round = sorted(order, key=lambda seat: (seat - game.starter) % len(game.scores))
    return in_round.index(order[0])


def _table(max_salt: int, seats: int, tokens: int, absent: Absent, equal_turns: bool) -> Induction:
    if seats == EXACT_SEATS:
        return Induction(seats, tokens, absent, graph(max_salt).best_turns, np.float64, equal_turns)
    best_turns = repertoire(max_salt).best_turns
    every_pool = absent == NOBODY
    return Induction(seats, tokens, absent, best_turns, np.float32, equal_turns, every_pool)


# There are 14 of these at most, of 15 MB in all, so they are kept for good.
_shared = cache(_table)
# An absent leader's score ties a table to one pool.
_for_one_pool_of_two = lru_cache(maxsize=32)(_table)
_for_one_pool = lru_cache(maxsize=4)(_table)
