"""Wins by seat under both rules: standard variant, default tokens, ties shared."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from rules import STANDARD, Game
from rules.strategy.graph import Floats
from rules.strategy.plan import for_the_win
from rules.strategy.position import ENDINGS, START
from rules.strategy.repertoire import repertoire
from tests.bench.strategy.report import RULE_NAMES, heading, judge, show
from tests.bench.strategy.tournament import bank

GAMES = 10_000
# Equal turns are fair if no seat is further than this from an equal share.
FAIR = 0.015


def run() -> Iterator[bool]:
    heading(f"Wins by seat, the starter's first: {GAMES} games each")
    for equal_turns, rule in RULE_NAMES.items():
        perfect = for_the_win(Game.new(2, equal_turns=equal_turns)).chances(START)
        show(f"2 perfect players (exact), {rule}", _in_percent(perfect))
    for seats, equal_turns in product((2, 4, 8), RULE_NAMES):
        wins = _wins(Game.new(seats, equal_turns=equal_turns))
        what = f"{seats} who stop at three, {RULE_NAMES[equal_turns]}"
        if equal_turns:
            is_fair = abs(wins - 1 / seats).max() <= FAIR
            yield judge(what, _in_percent(wins), f"equal within {FAIR:.1%}", is_fair)
        else:
            show(what, _in_percent(wins))


def _wins(new: Game) -> Floats:
    """Everybody plays each turn for the most tokens, and looks at neither scores nor pool."""
    endings = repertoire(STANDARD).steady.tolist()
    luck, wins = Random(len(new.scores)), np.zeros(len(new.scores))
    for _ in range(GAMES):
        game = new
        while not game.is_over:
            game = bank(game, luck.choices(ENDINGS, endings)[0])
        wins[list(game.winners)] += 1 / len(game.winners)
    return wins / GAMES


def _in_percent(chances: Floats) -> str:
    return " ".join(f"{100 * chance:.1f}" for chance in chances)
