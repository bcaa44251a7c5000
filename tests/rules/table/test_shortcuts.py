from collections import Counter
from functools import cache

import numpy as np
import pytest

from rules import HARD, STANDARD, Dice, Face
from rules.dice import TOPPINGS
from rules.strategy.graph import graph
from rules.strategy.position import START, Position
from rules.strategy.repertoire import PIZZAS
from rules.table.shortcuts import offered
from rules.turn import VARIANTS, fullest_stop
from tests.rules.strategy.play import button_graph
from tests.rules.test_turn import move, position


@pytest.mark.parametrize(
    ("turn", "bakes_and_keeps"),
    [
        (position("MCCCS***"), [("CCC*", "**"), ("M***", ""), ("S***", "")]),
        (position("MCCCS***", max_salt=HARD), [("CCC*", "")]),
        (position("MMMCCC**"), [("MMM* CCC*", "")]),
        (position("MCSTP***"), [("M***", ""), ("C***", ""), ("S***", "")]),
        (position("MCCSSTP*"), [("", "CC*"), ("", "SS*"), ("", "*")]),
        (position("MCCSSTP*", max_salt=HARD), [("", "CC"), ("", "SS"), ("", "*")]),
        (position("MMCST", baked="P", aside="TP"), [("", "T"), ("", "MM"), ("", "C")]),
        (position("MCS*", baked="TP", aside="TP"), [("", "*"), ("", "M*"), ("", "C*")]),
        (position("MC*", baked="TP", aside="SS*", max_salt=HARD), [("", "M"), ("", "C")]),
        (position("T**", baked="TP", aside="SS*", max_salt=HARD), [("", "*")]),
        (position("M*", baked="TP", aside="CSTP"), [("", "*")]),
        (position("MM", baked="TP", aside="CSTP"), [("", "M")]),
    ],
)
def test_the_buttons_come_in_a_fixed_order(turn, bakes_and_keeps):
    assert offered(turn) == tuple(move(*each) for each in bakes_and_keeps)


def test_the_fifth_pizza_has_one_button_which_stops():
    assert offered(position("P**", baked="MCST", aside="P")) == (move("PP**", stop=True),)


@pytest.mark.parametrize("max_salt", VARIANTS)
def test_every_roll_but_a_bust_has_one_to_three_buttons_and_all_are_legal(max_salt):
    positions = [node for node in graph(max_salt).numbers if isinstance(node, Position)]
    for turn, _ in (roll for each in positions for roll in each.rolls(max_salt)):
        moves = offered(turn)
        assert len(moves) == len(set(moves)) <= 3
        assert bool(moves) != turn.is_bust
        for each in moves:
            assert each.stop == (len(turn.play(each).baked) == 5)


@pytest.mark.parametrize(("max_salt", "tokens"), [(STANDARD, 2.831), (HARD, 2.246)])
def test_the_buttons_alone_lose_little(max_salt, tokens):
    endings = button_graph(max_salt).best_turns(np.array([PIZZAS], float))[0]
    assert round(endings @ PIZZAS, 3) == tokens


@pytest.mark.parametrize(
    ("max_salt", "figures"), [(STANDARD, (2.72, 4.6, 2.4)), (HARD, (2.07, 6.3, 2.2))]
)
def test_the_top_button_and_a_stop_at_three_make_a_short_good_turn(max_salt, figures):
    """Ties between pizzas go by topping, so here the unbaked toppings keep their order."""

    @cache
    def expected(position):
        """The tokens, taps and buttons seen from here to the end of the turn."""
        start, total = position.example(max_salt), np.zeros(3)
        for roll, chance in rolls_of(start.hand, position.pizzas).items():
            turn = start.roll(roll)
            if moves := offered(turn):
                stop = fullest_stop(turn)
                after = turn.play(moves[0])
                pizzas = len(after.baked)
                later = (pizzas, 0, 0) if pizzas >= 3 else expected(in_order(after))
                total += chance * np.add(later, (0, 1, len(moves) + bool(stop)))
        return total

    tokens, taps, seen = expected(START)
    assert (round(tokens, 2), round(taps, 1), round(seen / taps, 1)) == figures


def in_order(turn):
    piles = tuple(turn.aside[topping] for topping in TOPPINGS if topping not in turn.baked)
    return Position.of(turn.baked, turn.aside)._replace(piles=piles)


@cache
def rolls_of(hand, baked):
    """Each roll's chance. The last `baked` toppings are all as useless, and show as pepper."""
    if not hand:
        return {Dice(): 1}
    chances = Counter()
    for dice, chance in rolls_of(hand - 1, baked).items():
        for face in [*TOPPINGS[: len(TOPPINGS) - baked], *[Face.PEPPER] * baked, Face.SALT]:
            chances[dice + Dice.of([face])] += chance / 6
    return chances
