from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from rules import Game, Mismatch
from rules.record import Change, Presence
from rules.replay import moments
from rules.strategy import outlook
from rules.strategy.advice import advise, ranking
from rules.strategy.position import destination
from rules.strategy.review import Reviewer, review
from rules.table.seats import Level
from rules.turn import VARIANTS
from tests.rules.strategy.play import button_moves, careless, computer, play

STEADY = computer(Level.STEADY)


def perfect(game):
    return ranking(game)[0].move


def explained(account):
    return account.start + account.luck + account.own_choices + account.others_choices


def assert_adds_up(found):
    for account in found.accounts:
        assert explained(account) + account.remainder == pytest.approx(account.result, abs=1e-7)


@pytest.mark.parametrize("max_salt", VARIANTS)
@pytest.mark.parametrize("seed", range(4))
def test_with_two_players_start_luck_and_choices_add_up_exactly_to_the_result(max_salt, seed):
    game = Game.new(2, max_salt=max_salt, first=seed % 2, equal_turns=seed >= 2)
    record = play(game, [STEADY, careless(seed)], seed)
    found = review(record)
    assert found.exact
    for account in found.accounts:
        assert account.remainder == 0
        assert explained(account) == pytest.approx(account.result, abs=1e-9)
        assert account.own_choices <= 1e-9
    first, second = found.accounts
    assert first.luck == pytest.approx(-second.luck)
    assert first.own_choices == pytest.approx(-second.others_choices)


def test_between_perfect_players_it_is_all_luck():
    for account in review(play(Game.new(2), [perfect] * 2, seed=1)).accounts:
        assert account.luck == pytest.approx(account.result - account.start)
        assert account.costliest is None


def test_following_the_hints_is_never_called_a_mistake():
    record = play(Game.new(2), [lambda game: advise(game).best.move] * 2, seed=2)
    assert [account.costliest for account in review(record).accounts] == [None, None]


@pytest.mark.parametrize("seed", range(3))
def test_the_costliest_move_gave_away_the_most_against_the_best_button(seed):
    record = play(Game.new(2), [careless(seed), STEADY], seed)
    costs = {}
    for moment in moments(record):
        if moment.move and moment.before.mover == 0:
            game = moment.before.roll(moment.step.roll)
            wins = {destination(game.turn, each.move): each.win for each in ranking(game)}
            best = max(wins[destination(game.turn, each)] for each in button_moves(game.turn))
            played = wins.get(destination(game.turn, moment.move), best)
            costs[best - played] = game, moment.move, best
    game, move, best = costs[max(costs)]
    worst = review(record).accounts[0].costliest
    assert (worst.turn, worst.roll, worst.played) == (game.turns, game.turn.rolled, move)
    assert worst.aside == game.turn.aside
    assert worst.better in button_moves(game.turn)
    assert (worst.best_win, worst.cost) == pytest.approx((best, max(costs)))
    assert worst.best_win - worst.played_win == pytest.approx(worst.cost)


def test_whoever_always_taps_the_best_button_is_not_blamed_for_leaving_the_picker_alone():
    def best_button(game):
        return next(each.move for each in ranking(game) if each.move in button_moves(game.turn))

    accounts = review(play(Game.new(2), [best_button] * 2, seed=2)).accounts
    assert min(account.own_choices for account in accounts) < -0.02
    assert [account.costliest for account in accounts] == [None, None]


def test_a_seat_that_the_game_never_reached_has_not_moved():
    accounts = review(play(Game.new(3, tokens=5), [STEADY] * 3, seed=1)).accounts
    assert [account.has_moved for account in accounts] == [True, True, False]


def test_the_chances_run_from_the_start_to_the_result_a_turn_at_a_time():
    record = play(Game.new(2), [STEADY] * 2, seed=3)
    found = review(record)
    assert len(found.chances) == len(record.turns) + 1
    assert found.chances[0] == pytest.approx((0.66101954, 0.33898046))
    assert found.chances[-1] == tuple(account.result for account in found.accounts)


def test_the_turning_point_is_the_winners_greatest_rise():
    record = play(Game.new(3), [STEADY] * 3, seed=4)
    found = review(record)
    point = found.turning_point
    line = [row[point.seat] for row in found.chances]
    assert record.scores[point.seat] == max(record.scores)
    assert point.mover == record.turns[point.turn].player
    assert (point.before, point.after) == (line[point.turn], line[point.turn + 1])
    assert point.after - point.before == max(after - before for before, after in pairwise(line))


def test_a_tie_is_shared():
    def one_pizza(game):
        moves = [move for move in game.turn.moves() if move.stop and len(move.bake) == 1]
        return moves[0] if moves else STEADY(game)

    found = review(play(Game.new(2, tokens=6), [one_pizza] * 2, seed=1))
    assert [account.result for account in found.accounts] == [0.5, 0.5]
    assert_adds_up(found)


def test_a_skipped_turn_goes_to_the_remainder_and_is_nobodys_choice():
    def dozing(game):
        return None if game.turns == 0 else perfect(game)

    found = review(play(Game.new(2), [dozing, perfect], seed=1))
    assert found.accounts[0].remainder < -0.1
    assert found.accounts[0].own_choices == pytest.approx(0, abs=1e-8)
    assert found.accounts[0].costliest is None
    assert_adds_up(found)


def test_a_late_joiner_has_no_chance_until_they_join():
    found = review(play(Game.new(2), [STEADY] * 3, seed=1, comings={2: (2, Presence.JOINED)}))
    assert [row[2] for row in found.chances[:2]] == [0, 0]
    assert found.chances[2][2] > 0
    assert found.accounts[2].remainder > 0
    assert not found.exact
    assert_adds_up(found)


def test_leaving_goes_to_the_remainder():
    comings = {2: (0, Presence.LEFT), 6: (0, Presence.RETURNED)}
    found = review(play(Game.new(3), [STEADY] * 3, seed=1, comings=comings))
    assert found.accounts[0].remainder < -0.1
    assert_adds_up(found)


def test_a_game_that_ends_by_leaving_adds_up_too():
    record = play(Game.new(3, tokens=5, equal_turns=True), [STEADY] * 3, seed=1)
    first, second, _ = record.turns
    rolls = len(first.steps) + len(second.steps)
    left = (Change(rolls, 2, Presence.LEFT),)
    scores = (first.tokens, second.tokens, 0)
    found = review(replace(record, turns=(first, second), scores=scores, changes=left))
    assert found.accounts[2].result == 0
    assert found.accounts[2].remainder < -0.1
    assert_adds_up(found)


@pytest.mark.parametrize("equal_turns", [False, True])
def test_an_estimated_game_adds_up_too(equal_turns):
    found = review(play(Game.new(6, tokens=14, equal_turns=equal_turns), [STEADY] * 6, seed=1))
    assert not found.exact
    assert [sum(row) for row in found.chances] == pytest.approx([1] * len(found.chances), abs=1e-4)
    assert_adds_up(found)


def test_a_review_makes_way_for_other_work_at_every_roll():
    record = play(Game.new(2), [STEADY] * 2, seed=1)
    whole, reviewer = review(record), Reviewer(record)
    for _ in moments(record):
        assert reviewer.review is None
        reviewer.take_a_step()
    assert reviewer.review == whole


def test_a_review_makes_way_while_its_table_is_made_too(monkeypatch):
    monkeypatch.setattr(outlook, "_shared", cache(outlook._table))  # as in a new process
    record = play(Game.new(2, tokens=10), [STEADY] * 2, seed=1)
    reviewer = Reviewer(record)
    for _ in moments(record):
        reviewer.take_a_step()
    assert reviewer.review is None


def test_a_record_that_breaks_the_rules_is_not_reviewed():
    record = play(Game.new(2), [STEADY] * 2, seed=1)
    with pytest.raises(Mismatch):
        review(replace(record, turns=record.turns[:-1]))
