import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from rules import HARD, STANDARD, Game, Turn
from rules.strategy import lookahead
from rules.strategy.advice import after_bust, ranking
from rules.strategy.graph import graph
from rules.strategy.induction import Induction
from rules.strategy.outlook import after_turn, chances, is_exact
from rules.strategy.plan import for_the_win
from rules.strategy.position import BUST, START
from rules.strategy.repertoire import repertoire
from rules.strategy.standing import NOBODY, Absent, Standing
from tests.rules.strategy.play import position

VECTORS = Path(__file__).parents[1] / "vectors"


def between_turns(scores, left, *, away=(), due=0, **more):
    return Game(scores, left, Turn(), due, frozenset(away), **more)


@cache
def full_solve(equal_turns):
    return Induction(3, 9, NOBODY, graph(STANDARD).best_turns, float, equal_turns)


def outlook(game):
    return for_the_win(game).chances(START)


@pytest.mark.parametrize(
    ("max_salt", "tokens", "chance"),
    [
        (STANDARD, 11, 0.93907777),
        (HARD, 11, 0.72905030),
        (STANDARD, 20, 0.66101954),
        (HARD, 20, 0.66481430),
    ],
)
def test_the_first_of_two_players_has_the_known_chance(max_salt, tokens, chance):
    game = Game.new(2, tokens=tokens, max_salt=max_salt)
    assert outlook(game) == pytest.approx([chance, 1 - chance], abs=1e-8)


@pytest.mark.parametrize(
    ("max_salt", "tokens", "chance"),
    [
        (STANDARD, 11, 0.44601583),
        (HARD, 11, 0.48096579),
        (STANDARD, 20, 0.45266835),
        (HARD, 20, 0.47966910),
    ],
)
def test_with_equal_turns_the_starter_of_two_has_the_known_chance(max_salt, tokens, chance):
    game = Game.new(2, tokens=tokens, max_salt=max_salt, first=1, equal_turns=True)
    assert outlook(game) == pytest.approx([1 - chance, chance], abs=1e-8)


@pytest.mark.parametrize("name", ["odds.jsonl", "odds-equal-turns.jsonl"])
def test_every_odds_vector_is_matched(name):
    for line in (VECTORS / name).read_text(encoding="utf-8").splitlines():
        vector = json.loads(line)
        game = position(
            vector["roll"],
            baked=vector["baked"],
            aside=vector["aside"],
            scores=tuple(vector["scores"]),
            left=vector["tokens_left"],
            max_salt=vector["max_salt"],
            equal_turns="equal_turns" in vector,
            starter=vector.get("equal_turns", 1) - 1,
        )
        win = after_bust(game) if game.turn.is_bust else ranking(game)[0].win
        assert win == pytest.approx(vector["win"], abs=1e-8), line


def test_chances_follow_the_seats_and_not_the_turn_order():
    first, second = outlook(between_turns((3, 6), 11, due=1))
    assert outlook(between_turns((6, 3), 11)) == pytest.approx([second, first])


def test_two_present_seats_are_exact_however_many_are_away():
    game = between_turns((1, 0, 2, 0), 20, away={0, 2})
    assert is_exact(game)
    assert not is_exact(game.come_back(0))
    assert outlook(game) == pytest.approx([0, 0.66101954, 0, 0.33898046])


def test_an_absent_leader_can_win_and_shares_a_tie():
    game = between_turns((7, 10, 0, 10), 3, away={1, 3})
    endings = after_turn(game)
    assert endings[3] == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])
    assert endings[2, 0] < 0.01
    assert endings[2, 1] == endings[2, 3] > 0.49


@pytest.mark.parametrize(
    ("scores", "left"), [((4, 8, 3), 8), ((7, 12, 8), 5), ((8, 12, 7), 5), ((6, 12, 2), 12)]
)
def test_with_an_absent_rival_a_bust_is_worth_what_the_next_turn_makes_of_it(scores, left):
    game = between_turns(scores, left, away={1})
    assert after_turn(game)[BUST] == pytest.approx(outlook(replace(game, due=2)), abs=1e-9)


def test_a_game_that_waits_for_players_is_valued_as_if_they_came_back():
    assert outlook(between_turns((0, 0), 20, away={1}))[0] == pytest.approx(0.66101954)


@pytest.mark.parametrize("seats", range(2, 9))
@pytest.mark.parametrize("away", [(), (1,)])
@pytest.mark.parametrize(("left", "equal_turns"), [(9, False), (9, True), (0, True)])
def test_the_chances_of_all_seats_add_up_to_one(seats, away, left, equal_turns):
    scores = (3, 6, 0, 4, 2, 5, 0, 1)[:seats]
    game = between_turns(scores, left, away=away, equal_turns=equal_turns, starter=1 % seats)
    endings = after_turn(game)
    assert endings.sum(axis=1) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_an_estimate_is_certain_about_a_turn_that_ends_the_game(seats):
    endings = after_turn(between_turns((4, 6, 5, 0, 1, 2)[:seats], 2))
    assert endings[2:] == pytest.approx(np.tile([0.5, 0.5, 0, 0, 0, 0][:seats], (4, 1)))


@pytest.mark.parametrize("seats", [2, 3, 4, 6])
def test_the_last_turn_of_equal_turns_is_certain_and_uncapped(seats):
    game = between_turns((4, 7, 5, 0, 1, 2)[:seats], 1, equal_turns=True, starter=1)
    assert after_turn(game)[1:, 0] == pytest.approx([0, 0, 0.5, 1, 1])


def test_a_round_begins_with_the_first_present_seat_from_the_starter_on():
    game = between_turns((0, 0, 0), 20, away={1}, due=2, equal_turns=True, starter=1)
    assert outlook(game) == pytest.approx([0.54733165, 0, 0.45266835])


def test_the_last_round_goes_on_without_a_starter_who_emptied_the_pool_and_left():
    game = between_turns((5, 2, 0), 0, away={0}, due=1, equal_turns=True)
    five = 0.1367253640
    assert after_turn(game)[BUST] == pytest.approx([1 - five / 2, 0, five / 2])


@pytest.mark.parametrize(("seats", "place"), [(2, None), (2, 1), (3, None), (3, 1), (4, None)])
def test_a_lead_is_worth_the_same_whatever_the_pool_was(seats, place):
    lead = (1, 3, 0, 2)[:seats]
    small, large = (
        chances(Standing(STANDARD, tuple(score + more for score in lead), 6, NOBODY, place))
        for more in (0, 9)
    )
    assert small == pytest.approx(large, abs=1e-12)


def test_four_seats_with_any_smaller_pool_need_no_more_solving(monkeypatch):
    after_turn(Game.new(4, tokens=12))
    monkeypatch.setattr(Induction, "_solve", lambda *_: pytest.fail("a layer was solved again"))
    for tokens in range(5, 12):
        assert after_turn(Game.new(4, tokens=tokens)).sum(axis=1) == pytest.approx(1, abs=1e-5)


@pytest.mark.parametrize("place", [None, 0, 2])
def test_the_estimate_for_three_is_close_to_a_full_solve(place):
    full = full_solve(equal_turns=place is not None)
    standings = [Standing(STANDARD, s, 9 - sum(s), NOBODY, place) for s in np.ndindex(3, 3, 3)]
    assert np.mean([abs(chances(each) - full.after_turn(each)) for each in standings]) < 0.005


@pytest.mark.parametrize("absent", [NOBODY, Absent(score=6, seats=2)])
def test_the_beam_search_agrees_with_induction_near_the_end(absent):
    table = Induction(5, 24, absent, repertoire(HARD).best_turns, float)
    standing = Standing(HARD, (3, 2, 4, 3, 3), 9, absent)
    assert lookahead.after_turn(standing) == pytest.approx(table.after_turn(standing), abs=0.01)


@pytest.mark.parametrize("absent", [NOBODY, Absent(score=6, seats=2)])
@pytest.mark.parametrize("left", [0, 5])
def test_the_beam_search_agrees_with_induction_from_every_place_in_a_round(absent, left):
    table = Induction(4, 12 + left, absent, repertoire(HARD).best_turns, float, equal_turns=True)
    for place in range(4):
        standing = Standing(HARD, (3, 2, 4, 3), left, absent, place)
        assert lookahead.after_turn(standing) == pytest.approx(table.after_turn(standing), abs=0.01)
