import pytest

from rules import Game, IllegalMove, Pizza, replay
from rules.replay import moments
from rules.strategy.players import choose
from rules.table.seats import Level
from rules.table.shortcuts import offered
from rules.turn import VARIANTS, fullest_stop
from tests.rules.strategy.play import computer, play, position


@pytest.mark.parametrize("max_salt", VARIANTS)
@pytest.mark.parametrize("equal_turns", [False, True])
def test_the_three_levels_play_legal_games_and_stop_with_all_they_can_bake(max_salt, equal_turns):
    for seed in range(3):
        game = Game.new(3, max_salt=max_salt, first=seed, equal_turns=equal_turns)
        record = play(game, [computer(level) for level in Level], seed)
        assert replay(record).is_over
        for moment in moments(record):
            if moment.move and moment.move.stop:
                assert moment.move == fullest_stop(moment.before.turn.roll(moment.step.roll))


@pytest.mark.parametrize("max_salt", VARIANTS)
def test_the_beginner_taps_only_the_top_button_and_stop(max_salt):
    record = play(Game.new(2, max_salt=max_salt), [computer(Level.BEGINNER)] * 2, seed=1)
    for moment in moments(record):
        turn = moment.before.turn.roll(moment.step.roll)
        assert moment.move is None or moment.move in (offered(turn)[0], fullest_stop(turn))


def test_the_beginner_spares_its_salt():
    assert choose(Level.BEGINNER, position("MCCCSTP*")).bake == (Pizza.parse("CCC*"),)
    assert choose(Level.BEGINNER, position("MCCCC**P")).bake == (Pizza.parse("CCCC"),)


def test_the_beginner_stops_at_two_and_the_steady_player_at_three():
    second, third = position("CCCCSTP", baked="M"), position("SSSSTP", baked="MC")
    assert choose(Level.BEGINNER, second).stop
    assert not choose(Level.STEADY, second).stop
    assert choose(Level.STEADY, third).stop


@pytest.mark.parametrize("level", Level)
def test_nobody_rolls_on_for_tokens_that_are_not_there(level):
    assert choose(level, position("MMMMCSTP", scores=(10, 9), left=1)).stop


def test_only_the_master_gambles_when_a_stop_would_lose():
    game = position("SSSSTP", baked="MC", scores=(7, 10), left=4)
    assert choose(Level.STEADY, game).stop
    assert not choose(Level.MASTER, game).stop


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("left", [0, 1])
def test_with_equal_turns_an_empty_pool_is_no_reason_to_stop(level, left):
    game = position("MMMMCSTP", scores=(9, 11), left=left, equal_turns=True, starter=1)
    assert not choose(level, game).stop


@pytest.mark.parametrize("max_salt", VARIANTS)
@pytest.mark.parametrize(
    ("behind", "left", "stops"),
    [(3, 0, True), (4, 0, False), (5, 0, False), (4, 3, False), (9, 3, False), (4, 4, True)],
)
def test_the_steady_player_does_not_stop_with_a_sure_loss(max_salt, behind, left, stops):
    last = {"left": left, "max_salt": max_salt, "equal_turns": True, "starter": 1}
    game = position("SS", baked="MC", aside="SSTP", scores=(2, 2 + behind), **last)
    assert choose(Level.STEADY, game).stop == stops


def test_the_steady_player_takes_its_tokens_once_nothing_can_save_it():
    game = position("SSSSTP", baked="MC", scores=(2, 8), left=0, equal_turns=True, starter=1)
    assert choose(Level.STEADY, game).stop


def test_the_beginner_loses_most_games_to_the_steady_player():
    players = [computer(Level.BEGINNER), computer(Level.STEADY)]
    records = [play(Game.new(2, first=seed % 2), players, seed) for seed in range(16)]
    assert sum(record.scores[1] > record.scores[0] for record in records) >= 12


def test_there_is_nothing_to_choose_before_the_roll():
    with pytest.raises(IllegalMove):
        choose(Level.STEADY, Game.new(2))
