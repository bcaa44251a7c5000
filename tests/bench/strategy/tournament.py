"""One computer against steady ones: seeded, the start rotating, ties shared, default tokens.

Toppings are interchangeable, so turns are played on `Position`s, whose choices can be cached.
Only the master looks at the scores. Its turns are played roll by roll, and the others' are
drawn from the exact spread of their endings.
"""

import statistics
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from rules import HARD, STANDARD, Game, Turn
from rules.strategy.choices import Choice, choices
from rules.strategy.players import pick
from rules.strategy.position import BUST, ENDINGS, START, Node, Position
from rules.table.seats import Level
from tests.bench.strategy.report import VARIANT_NAMES, heading, judge, show

GAMES = 6000
MASTER_TARGETS = {STANDARD: {2: 0.57, 3: 0.50, 4: 0.32}, HARD: {2: 0.54, 3: 0.35, 4: 0.25}}
BEGINNER_TARGET = 0.25


def run() -> Iterator[bool]:
    for max_salt, name in VARIANT_NAMES.items():
        heading(f"Wins against steady players, {name}: {GAMES} games each, with 95% intervals")
        for level in Level.BEGINNER, Level.STEADY:
            tokens = _endings(level, max_salt, max(ENDINGS), START) @ ENDINGS
            show(f"{level}: tokens a turn", f"{tokens:.2f}")
        rate, figure = contest(Level.BEGINNER, 2, max_salt)
        target = f"at most {BEGINNER_TARGET:.0%}"
        yield judge("beginner, 2 seats", figure, target, rate <= BEGINNER_TARGET)
        for seats, least in MASTER_TARGETS[max_salt].items():
            rate, figure = contest(Level.MASTER, seats, max_salt)
            yield judge(f"master, {seats} seats", figure, f"at least {least:.0%}", rate >= least)


def contest(level: Level, seats: int, max_salt: int, games: int = GAMES) -> tuple[float, str]:
    """The share of wins for `level` in seat 0, and that with its interval."""
    luck = Random(f"{level} {seats} {max_salt}")
    levels = [level] + [Level.STEADY] * (seats - 1)
    results = []
    for number in range(games):
        game = Game.new(seats, max_salt=max_salt, first=number % seats)
        while not game.is_over:
            game = bank(game, _play_turn(levels[game.mover], game, luck))
        results.append((0 in game.winners) / len(game.winners))
    rate, margin = statistics.fmean(results), 1.96 * statistics.stdev(results) / games**0.5
    return rate, f"{rate:.1%} ± {100 * margin:.1f}"


def _play_turn(level: Level, game: Game, luck: Random) -> int:
    max_salt = game.turn.max_salt
    if level is not Level.MASTER:
        spread = _endings(level, max_salt, min(game.tokens_left, max(ENDINGS)), START)
        return luck.choices(ENDINGS, spread)[0]
    node: Node = START
    while isinstance(node, Position):
        (among,) = luck.choices(*_rolls(max_salt, node))
        node = pick(level, game, among).node if among else BUST
    return node


def bank(game: Game, pizzas: int) -> Game:
    """End a turn whose rolls were not played through the game."""
    return game._end_turn(pizzas)


@cache
def _rolls(max_salt: int, position: Position) -> tuple[list[list[Choice]], list[float]]:
    rolls = list(position.rolls(max_salt))
    return [choices(turn) for turn, _ in rolls], [chance for _, chance in rolls]


@cache
def _endings(level: Level, max_salt: int, left: int, node: Node) -> np.ndarray:
    """The chance of each ending from here on, for a level that ignores the scores."""
    if isinstance(node, int):
        return np.eye(len(ENDINGS))[node]
    game = Game((0, 0), left, Turn(max_salt))
    return sum(
        chance * _endings(level, max_salt, left, pick(level, game, among).node if among else BUST)
        for among, chance in zip(*_rolls(max_salt, node), strict=True)
    )
