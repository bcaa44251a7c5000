from dataclasses import replace
from random import Random

import pytest

from rules import Dice, Fault, Game, IllegalMove, Move, Pizza, Turn
from rules.replay import moments
from rules.strategy.advice import advise, ranking
from rules.strategy.choices import choices
from rules.strategy.graph import playable_moves
from rules.strategy.plan import WINNING_TOLERANCE, for_the_win
from rules.strategy.position import destination
from rules.turn import VARIANTS, fullest_stop
from tests.rules.strategy.play import button_moves, careless, play, position, roll_of


@pytest.fixture(scope="module")
def games():
    """A few hundred rolls that need an answer, from careless play in both variants."""
    records = [
        play(Game.new(2, max_salt=max_salt, equal_turns=seed == 2), [careless(seed)] * 2, seed)
        for max_salt in VARIANTS
        for seed in range(3)
    ]
    rolls = [m.before.roll(m.step.roll) for each in records for m in moments(each) if m.move]
    return Random(1).sample(rolls, 200)


def test_a_hint_names_the_best_button_unless_the_picker_gains_a_point(games):
    sent_to_the_picker = spared = 0
    for game in games:
        best, buttons = advise(game).best, button_moves(game.turn)
        wins = {destination(game.turn, each.move): each.win for each in ranking(game)}
        by_button = max(wins[destination(game.turn, move)] for move in buttons)
        if max(wins.values()) - by_button < 0.01:
            assert best.move in buttons
            assert best.win == pytest.approx(by_button, abs=1e-9)
            spared += max(wins.values()) - by_button > 0.001
        else:
            assert best.move in set(game.turn.moves()) - buttons
            assert best.win >= max(by_button + 0.01, max(wins.values()) - WINNING_TOLERANCE)
            sent_to_the_picker += 1
    assert sent_to_the_picker
    assert spared


def test_a_hint_weighs_the_stop_button_against_rolling_on(games):
    for game in games:
        advice = advise(game)
        assert (advice.stop and advice.stop.move) == fullest_stop(game.turn)
        rolling = {move for move in button_moves(game.turn) if not move.stop}
        assert advice.onward.move in rolling if rolling else advice.onward is None


def test_rolling_on_has_the_risk_buttons_chance_and_not_that_of_a_safe_move_in_the_picker():
    advice = advise(position("SP*", baked="MTP", aside="**", scores=(7, 7), left=6))
    assert (advice.stop.win, advice.onward.win) == (1, pytest.approx(0.4076, abs=1e-4))


def test_the_runner_up_is_the_best_of_the_other_buttons(games):
    for game in games:
        advice, plan = advise(game), for_the_win(game)
        others = button_moves(game.turn) - {advice.best.move}
        wins = [plan.chances(destination(game.turn, move))[game.mover] for move in others]
        assert (advice.runner_up and advice.runner_up.win) == max(wins, default=None)


def test_one_tap_means_that_the_boards_buttons_make_the_move(games):
    for turn in (game.turn for game in games):
        by_buttons = {destination(turn, move) for move in button_moves(turn)}
        assert {choice.node for choice in choices(turn) if choice.one_tap} == by_buttons
        assert all(each.move in button_moves(turn) for each in choices(turn) if each.one_tap)


def test_the_master_gives_up_a_little_only_for_a_plainer_move(games):
    traded = 0
    for game in games:
        plan, among = for_the_win(game), choices(game.turn)
        picked, strict = plan.pick(among), max(among, key=plan.worth)
        if plan.worth(picked) < plan.worth(strict):
            traded += 1
            assert picked.plainness > strict.plainness
    assert traded


def test_the_same_pile_of_another_topping_is_not_a_second_move():
    game = position("CS", baked="M", aside="TT***")
    keeps = [option.move.keep for option in ranking(game) if not option.move.bake]
    assert len(keeps) == 1


def test_the_same_roll_is_a_stop_for_the_leader_and_a_gamble_for_whoever_is_behind():
    roll = {"roll": "SSSSTP", "baked": "MC", "left": 4}
    assert advise(position(**roll, scores=(8, 8))).best.move.stop
    assert not advise(position(**roll, scores=(7, 10))).best.move.stop


def test_the_last_player_of_equal_turns_rolls_until_a_stop_wins():
    last = {"roll": "SSSSTP", "baked": "MC", "left": 0, "equal_turns": True, "starter": 1}
    assert advise(position(**last, scores=(9, 11))).best.win == 1
    advice = advise(position(**last, scores=(8, 12)))
    assert advice.stop.win == 0
    assert advice.best == advice.onward


def test_a_stop_that_wins_is_certain():
    advice = advise(position("MMMMCSTP", scores=(10, 9), left=1))
    assert advice.best.move == Move([Pizza.parse("MMMM")], stop=True)
    assert advice.best.win == 1
    assert advice.exact


@pytest.mark.parametrize("scores", [(0, 20), (20, 0), (0, 20, 0), (0, 20, 0, 0, 0)])
def test_a_player_whose_fate_is_sealed_plays_for_tokens(scores):
    assert not advise(position("MMMMCSTP", scores=scores, left=10)).best.move.stop
    assert advise(position("TTTTP", baked="MCS", scores=scores, left=10)).best.move.stop


def test_the_fifth_pizza_leaves_nothing_to_compare():
    advice = advise(position("*", baked="MCST", aside="PPP"))
    assert advice.best == advice.stop
    assert advice.onward is advice.runner_up is None


def test_a_hint_for_many_seats_says_that_it_is_an_estimate():
    assert not advise(Game.new(3).roll(roll_of(Random(1), 8))).exact


def test_all_rolls_of_a_turn_share_one_plan():
    game = Game.new(2).roll(Dice.parse("MCCCS***"))
    assert for_the_win(game) is for_the_win(replace(game, turn=Turn(), rolls=9))


def test_there_is_no_hint_before_the_roll():
    with pytest.raises(IllegalMove) as refusal:
        advise(Game.new(2))
    assert refusal.value.fault is Fault.ROLL_FIRST


def test_a_hint_asks_for_an_undo_only_where_that_gains_something(games):
    kept = 0
    for game in games:
        for pizza in game.turn.recipes():
            best = advise(game, (pizza,)).best
            assert ranking(game)[0].win - best.win <= WINNING_TOLERANCE
            if best.move.stop or pizza in best.move.bake:
                kept += best.move != advise(game).best.move
            else:
                as_good = {c.node for c in for_the_win(game).nearly_best(choices(game.turn))}
                going_on = (m for m in playable_moves(game.turn) if m.stop or pizza in m.bake)
                assert not as_good & {destination(game.turn, move) for move in going_on}
    assert kept
