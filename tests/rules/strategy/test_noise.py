"""Processors differ in the last digit of a sum of floats. No answer of the solver may show it."""

from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest

from rules import Game
from rules.replay import moments
from rules.strategy import plan, risks
from rules.strategy.advice import advise, ranking
from rules.strategy.graph import Graph
from rules.strategy.players import choose
from rules.strategy.review import review
from rules.table.seats import Level
from tests.rules.strategy.play import careless, computer, play, position


@contextmanager
def another_processor():
    """Every chance that a plan is made from is off by up to two in its last digit."""
    luck = np.random.default_rng(1)

    def shaken(function):
        def shake(*arguments):
            chances = function(*arguments)
            return chances * (1 + np.spacing(1.0) * luck.integers(-2, 3, chances.shape))

        return shake

    with (
        patch.object(Graph, "solve", shaken(Graph.solve)),
        patch.object(plan, "after_turn", shaken(plan.after_turn)),
        patch.object(plan, "_for_the_win", plan.WinningPlan),
        patch.object(plan, "_for_tokens", plan._for_tokens.__wrapped__),
    ):
        yield


@pytest.mark.parametrize(("seats", "equal_turns"), [(2, False), (2, True), (3, False)])
def test_hints_moves_rankings_and_reviews_are_the_same_on_another_processor(seats, equal_turns):
    players = [careless(1), *[computer(Level.BEGINNER)] * (seats - 1)]
    record = play(Game.new(seats, tokens=12, equal_turns=equal_turns), players, seed=1)
    games = [each.before.roll(each.step.roll) for each in moments(record) if each.move]

    def answers():
        moves = [choose(level, game) for level in Level for game in games]
        return [*map(advise, games), *map(ranking, games), *moves, review(record)]

    here = answers()
    with another_processor():
        assert answers() == here


def test_certainties_and_ties_are_exact_on_another_processor():
    with another_processor():
        wins = [
            advise(position("MMMMCSTP", scores=scores, left=1)).stop.win
            for scores in ((8, 11), (9, 10), (10, 9))
        ]
    assert wins == [0, 0.5, 1]


def test_the_table_of_risks_is_the_same_on_another_processor():
    here = risks.source()
    with another_processor():
        assert risks.source() == here
