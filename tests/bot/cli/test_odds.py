import json

import pytest

from bot.cli import main
from rules import Game
from rules.strategy.advice import advise
from tests.rules.test_turn import position

POSITION = {"baked": "C", "aside": "MS**", "roll": "CCP", "tokens_left": 8, "scores": "6,6"}


@pytest.fixture
def odds(capsys):
    def run(*flags, **changes):
        given = [f"--{name.replace('_', '-')}={v}" for name, v in (POSITION | changes).items()]
        status = main(["odds", *given, *flags])
        return status, *capsys.readouterr()

    return run


def test_json_gives_the_chance_after_the_best_move_and_ranks_the_rest(odds):
    vector = {"max_salt": 1, "baked": "", "aside": "MSS*", "roll": "CSPP"}
    status, out, _ = odds("--json", **vector, tokens_left=3, scores="4,5")
    found = json.loads(out)
    wins = [move["win"] for move in found["moves"]]
    assert status == 0
    assert found["win"] == wins[0] == pytest.approx(0.774307655)
    assert wins == sorted(wins, reverse=True)
    assert found["exact"]
    assert {"bake": ["SSS*"], "keep": "", "stop": True}.items() <= found["moves"][-1].items()


def test_the_table_says_what_to_bake_keep_and_do_next(odds):
    _, out, _ = odds(baked="MC", aside="SSS", roll="STM", tokens_left=3, scores="8,9")
    assert out.splitlines()[:4] == [
        "Chance of winning: 100.00% (exact)",
        "",
        "    Win  Bake  Set aside  Then",
        "100.00%  SSSS  -          stop, take 3",
    ]


def test_the_risk_button_is_told_from_a_safe_move_in_the_picker(odds):
    given = {"baked": "MTP", "aside": "**", "roll": "SP*", "tokens_left": 6, "scores": "7,7"}
    moves = json.loads(odds("--json", **given)[1])["moves"]
    assert [round(move["win"], 2) for move in moves if move["button"]] == [1, 0.41]
    rows = odds(**given)[1].splitlines()[3:]
    assert [row.split()[0] for row in rows if "picker" not in row] == ["100.00%", "40.76%"]


def test_with_equal_turns_the_place_in_the_round_counts(odds):
    vector = {"baked": "P", "aside": "CSTT", "roll": "MCT", "tokens_left": 4, "scores": "6,8"}
    first, second = (json.loads(odds("--json", **vector, equal_turns=n)[1]) for n in (1, 2))
    assert first["win"] == pytest.approx(0.022234606, abs=1e-8)
    assert second["win"] > first["win"]


@pytest.mark.parametrize(("place", "starter"), [(1, 0), (2, 2), (3, 1)])
def test_the_movers_place_in_the_round_says_who_started(odds, place, starter):
    given = {"baked": "MC", "aside": "SSS", "roll": "STM", "tokens_left": 2, "scores": "8,8,9"}
    found = json.loads(odds("--json", **given, equal_turns=place)[1])
    turn = position("STM", baked="MC", aside="SSS")
    game = Game((8, 8, 9), 2, turn, equal_turns=True, starter=starter)
    # A hint keeps to the buttons unless the picker gains a point.
    assert found["win"] == pytest.approx(advise(game).best.win, abs=0.01)


@pytest.mark.parametrize("scores", ["8,10", "8,10,9", "8,1,1,1,10,10,10,10"])
def test_the_last_player_of_equal_turns_takes_tokens_from_an_empty_pool(odds, scores):
    last = {"tokens_left": 0, "scores": scores, "equal_turns": scores.count(",") + 1}
    _, out, _ = odds(baked="MC", aside="SSS", roll="STM", **last)
    assert out.splitlines()[3].split()[1:] == ["SSSS", "-", "stop,", "take", "3"]
    assert "100.0" in out.splitlines()[0]


def test_letters_in_either_case_and_emoji_mean_the_same(odds):
    assert odds() == odds(baked="c", aside="ms**", roll="ccp")
    assert odds() == odds(baked="🧀", aside="🍄🌭🧂🧂", roll="🧀🧀🌶️")


def test_a_bust_is_a_position_like_any_other(odds):
    status, out, _ = odds("--json", roll="CCC")
    found = json.loads(out)
    assert (status, found["bust"], found["moves"]) == (0, True, [])
    assert 0 < found["win"] < 0.5
    assert "bust" in odds(roll="CCC")[1]


@pytest.mark.parametrize("scores", ["6,6,3", "1,2,3,4,4,3,2,1"])
def test_more_than_two_players_get_an_estimate_shown_as_one(odds, scores):
    assert "an estimate" in odds(scores=scores)[1]
    assert not json.loads(odds("--json", scores=scores)[1])["exact"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"roll": "CCX"}, "--roll: 'X' is not a die"),
        ({"roll": ""}, "--roll is empty"),
        ({"roll": "CC"}, "come to 7"),
        ({"aside": "MMMMSSSS*"}, "come to 13"),
        ({"baked": "*"}, "salt is not one"),
        ({"baked": "CC", "roll": "MP"}, "repeats a topping"),
        ({"baked": "MCSTP", "aside": ""}, "the turn is over"),
        ({"baked": "C", "aside": "CCCCC", "roll": "MP"}, "cannot hold CCCCC"),
        ({"max_salt": 2}, "--max-salt is 3"),
        ({"tokens_left": 0}, "the game is over"),
        ({"tokens_left": 39}, "come to 51"),
        ({"equal_turns": 0}, "1 to 2, not 0"),
        ({"equal_turns": 3}, "1 to 2, not 3"),
        ({"equal_turns": 1, "tokens_left": 0}, "the game is over"),
        ({"equal_turns": 2, "tokens_left": -1}, "cannot be negative"),
        ({"equal_turns": 2, "tokens_left": 39}, "come to 51"),
        ({"equal_turns": 2, "tokens_left": 0, "scores": "25,30"}, "at least 50 were taken"),
        ({"scores": "6"}, "2 to 8 players, not 1"),
        ({"scores": "0,0,0,0,0,0,0,0,0"}, "2 to 8 players, not 9"),
        ({"scores": "6,six"}, "whole numbers"),
        ({"scores": "-1,6"}, "negative"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(odds, changes, cause):
    status, out, err = odds(**changes)
    assert (status, out) == (2, "")
    assert cause in err
