from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from rules import HARD, STANDARD, Game, Turn
from rules.table.race import USUAL_TURN, Prospect, forecast, most_pizzas, prospect
from tests.rules.test_turn import position


def games(max_salt=STANDARD):
    """Every small standing of three seats, under both endings."""
    for scores, left, mover in product(product((0, 5, 7), repeat=3), range(4), (0, 2)):
        game = Game(scores, left, Turn(max_salt), mover)
        with_rounds = (replace(game, equal_turns=True, starter=seat) for seat in range(3))
        yield from (each for each in (game, *with_rounds) if not each.is_over)


def taking(game, pizzas):
    return replace(game._end_turn(pizzas), turns=0)


@cache
def endings(game, busts=0):
    """The winners of every way in which the game can go on."""
    if game.is_over:
        return {game.winners}
    found = set().union(*(endings(taking(game, pizzas)) for pizzas in range(1, 6)))
    return found | endings(taking(game, 0), busts + 1) if busts < 2 else found


def test_a_prospect_agrees_with_every_way_that_the_game_can_end():
    seen = set()
    for game in games():
        seat, possible = game.mover, endings(game)
        if (seat,) in possible:
            expected = Prospect.WON if len(possible) == 1 else Prospect.OPEN
        else:
            can_tie = any(seat in winners for winners in possible)
            expected = Prospect.TIE_AT_BEST if can_tie else Prospect.LOST
        assert prospect(game, seat) is expected, game
        seen.add(expected)
    assert seen == set(Prospect)


@pytest.mark.parametrize("max_salt", [STANDARD, HARD])
@pytest.mark.parametrize("away", [frozenset(), frozenset({1})])
def test_the_forecast_is_the_game_played_out_in_usual_turns(max_salt, away):
    for standing in games(max_salt):
        game = replace(standing, away=away, tokens_left=standing.tokens_left * 3)
        if game.is_over:
            continue
        after = taking(game, 2)
        while not after.is_over:
            after = taking(after, USUAL_TURN[max_salt])
        assert forecast(game, 2) == after.winners, game


def test_dice_that_are_stuck_can_put_five_pizzas_out_of_reach():
    assert most_pizzas(position("SSSSTP", baked="MC")) == 5
    assert most_pizzas(position("SSSS", baked="MC", aside="CC")) == 3
