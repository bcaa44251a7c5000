from dataclasses import replace

import pytest

from rules import Dice, Fault, Game, IllegalMove
from tests.rules.test_turn import move


def bank(game, pizzas=1):
    roll, bake = [("MMMMCSTP", "MMMM"), ("MMMMCCCC", "MMMM CCCC")][pizzas - 1]
    return game.roll(Dice.parse(roll)).play(move(bake, stop=True))


@pytest.mark.parametrize(("players", "tokens"), [(2, 20), (4, 40), (5, 50), (8, 50)])
def test_the_pool_is_ten_a_seat_and_at_most_fifty(players, tokens):
    assert Game.new(players).tokens_left == tokens


@pytest.mark.parametrize(
    "wrong",
    [{"players": 1}, {"players": 9}, {"tokens": 4}, {"tokens": 51}, {"max_salt": 2}, {"first": 2}],
)
def test_an_impossible_game_is_refused(wrong):
    with pytest.raises(ValueError, match=str(*wrong.values())):
        Game.new(**{"players": 2, **wrong})


def test_the_game_ends_with_the_last_token_and_nobody_evens_up():
    game = bank(bank(bank(Game.new(2, tokens=5), 2), 2), 2)
    assert (game.scores, game.is_over, game.winners) == ((3, 2), True, (0,))
    with pytest.raises(IllegalMove) as refusal:
        game.roll(Dice.parse("MMMMCCCC"))
    assert refusal.value.fault is Fault.GAME_OVER


def test_a_bust_passes_the_dice_on_with_no_tokens():
    game = Game.new(2).roll(Dice.parse("MMMMCCCT")).play(move("MMMM", "CCC"))
    game = game.roll(Dice.parse("MMMM"))
    assert (game.scores, game.mover, game.turn.hand, game.winners) == ((0, 0), 1, 8, ())


def test_a_late_player_takes_the_last_seat_and_the_pool_stays():
    game = bank(Game.new(2, first=1)).join()
    assert (game.scores, game.tokens_left, game.mover) == ((0, 1, 0), 19, 2)


def test_a_ninth_player_is_refused():
    with pytest.raises(IllegalMove, match="every seat"):
        Game.new(8).join()


def test_somebody_who_left_is_passed_over_but_can_still_win_or_come_back():
    game = bank(bank(bank(Game.new(3, tokens=5), 2).leave(0)))
    assert game.mover == 1
    assert game.come_back(0).mover == 0
    assert replace(game, tokens_left=0).winners == (0,)


def test_a_skip_is_a_stop_with_every_bake_if_the_roll_allows_one():
    assert Game.new(2).roll(Dice.parse("MMMMCCC*")).skip().scores == (2, 0)
    assert Game.new(3).roll(Dice.parse("MMMMCCC*")).leave(0).scores == (2, 0, 0)


def test_otherwise_a_skip_scores_nothing_whatever_was_baked_before():
    game = Game.new(2).roll(Dice.parse("MMMMCSTP")).play(move("MMMM"))
    game = game.roll(Dice.parse("CCSSTTP")).skip()
    assert (game.scores, game.mover) == ((0, 0), 1)


def test_the_game_waits_with_fewer_than_two_present():
    with pytest.raises(IllegalMove) as refusal:
        Game.new(2).leave(1).roll(Dice.parse("MMMMCCCC"))
    assert refusal.value.fault is Fault.WAITING


def test_a_turn_can_be_left_or_skipped_between_a_move_and_the_next_roll():
    game = Game.new(3).roll(Dice.parse("MMMMCCCC")).play(move("MMMM", "CCCC"))
    for after in game.leave(0), game.skip():
        assert (after.scores, after.mover, after.turns, after.turn.hand) == ((0, 0, 0), 1, 1, 8)


def test_a_turn_that_has_not_begun_is_passed_over_by_leaving_and_cannot_be_skipped():
    assert (Game.new(3).leave(0).mover, Game.new(3).leave(0).turns) == (1, 0)
    with pytest.raises(IllegalMove) as refusal:
        Game.new(3).skip()
    assert refusal.value.fault is Fault.ROLL_FIRST
