from random import Random

import numpy as np
import pytest

from rules import HARD, STANDARD, Turn
from rules.strategy.graph import graph, playable_moves
from rules.strategy.position import ENDINGS, START, Position, destination
from rules.strategy.repertoire import PIZZAS
from rules.turn import VARIANTS, fullest_stop
from tests.rules.strategy.play import roll_of


def best(turn, payoffs):
    return turn.best_turns(np.array([payoffs], float))[0] @ payoffs


def rolls_in_random_play(max_salt, count):
    luck, turn = Random(max_salt), Turn(max_salt)
    for _ in range(count):
        turn = turn.roll(roll_of(luck, turn.hand))
        yield turn
        onward = [move for move in turn.moves() if not move.stop]
        turn = turn.play(luck.choice(onward)) if onward else Turn(max_salt)


@pytest.mark.parametrize("max_salt", VARIANTS)
def test_a_turn_has_423_positions(max_salt):
    assert len(graph(max_salt).numbers) - len(ENDINGS) == 423


@pytest.mark.parametrize(
    ("payoffs", "standard", "hard"),
    [
        pytest.param(PIZZAS, 2.9009085658, 2.3460126662, id="expected tokens"),
        pytest.param(PIZZAS >= 3, 0.9669621390, 0.7798492227, id="three or more"),
        pytest.param(PIZZAS >= 4, 0.6498303213, 0.3313436864, id="four or more"),
        pytest.param(PIZZAS >= 5, 0.1367253640, 0.0350669587, id="five"),
    ],
)
def test_the_best_single_turn_matches_the_known_figures(payoffs, standard, hard):
    assert best(graph(STANDARD), payoffs) == pytest.approx(standard, abs=1e-9)
    assert best(graph(HARD), payoffs) == pytest.approx(hard, abs=1e-9)


def test_every_position_ends_somehow_whatever_the_aim():
    endings = graph(STANDARD).solve(np.random.default_rng(1).random((5, len(ENDINGS))))
    assert endings.min() >= 0
    assert endings.sum(axis=2) == pytest.approx(1)


def test_the_first_roll_has_fewer_kinds_than_outcomes_and_they_cover_them_all():
    chances = [chance for _, chance in START.rolls(STANDARD)]
    assert len(chances) < 100
    assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("max_salt", VARIANTS)
def test_a_move_leads_where_the_rules_say(max_salt):
    for turn in rolls_in_random_play(max_salt, 200):
        for move in turn.moves():
            after = turn.play(move)
            expected = len(after.baked) if after.is_over else Position.of(after.baked, after.aside)
            assert destination(turn, move) == expected
            assert expected in graph(max_salt).numbers


@pytest.mark.parametrize("max_salt", VARIANTS)
def test_the_only_playable_stop_is_the_one_that_the_button_makes(max_salt):
    for turn in rolls_in_random_play(max_salt, 300):
        stop = fullest_stop(turn)
        assert [move for move in playable_moves(turn) if move.stop] == ([stop] if stop else [])
