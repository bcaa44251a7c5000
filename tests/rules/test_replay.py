import copy

import pytest

from rules import BadRecord, Mismatch, Record, replay


def turn(player, end, tokens, *steps):
    made = [{"roll": roll, "bake": bake.split(), "keep": keep} for roll, bake, keep in steps]
    return {"player": player, "end": end, "tokens": tokens, "steps": made}


# Only the keys that every record has. With no seed, any dice will do.
GAME = {
    "format": 1,
    "chat_id": -1,
    "max_salt": 3,
    "tokens": 5,
    "players": ["Anna", "Boris"],
    "scores": [4, 1],
    "turns": [
        turn(0, "stop", 2, ("MMMMCCCC", "MMMM CCCC", "")),
        turn(1, "bust", 0, ("MMMMCCCT", "MMMM", "CCC"), ("MMMM", "", "")),
        turn(0, "skip", 0, ("MMCCSSTP", "", "")),
        turn(1, "stop", 1, ("MCCSSTP*", "", "CC*"), ("MCSTP", "CCC*", "")),
        turn(0, "stop", 2, ("MMMMCC**", "MMMM CC**", "")),
    ],
}


def altered(path, value):
    game = place = copy.deepcopy(GAME)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in parents:
        place = place[key]
    place[last] = value
    return game


def test_a_record_replays_to_its_scores():
    assert replay(Record.from_json(GAME | {"a later key": 1})).scores == (4, 1)


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("scores", [3, 2], "the end: the scores come to [4, 1]"),
        ("tokens", 6, "the end: 1 tokens are still left"),
        ("max_salt", 1, "turn 5, roll 1: the pizza holds more salt"),
        ("turns.1.player", 0, "turn 2, roll 1: player 1 is to move"),
        ("turns.0.tokens", 1, "turn 1, roll 1: the turn takes 2 tokens, not 1"),
        ("turns.1.end", "stop", "turn 2, roll 2: this roll is a bust"),
        ("turns.1.steps.1.roll", "MMMT", "turn 2, roll 2: this roll is no bust"),
        ("turns.1.steps.1.keep", "M", "turn 2, roll 2: it allows no such move"),
        ("turns.2.steps.0.roll", "MMMMSSTP", "turn 3, roll 1: a skip would end otherwise"),
        ("turns.3.steps.1.roll", "MCST", "turn 4, roll 2: a roll is of every die in hand"),
        ("turns.3.steps.0.keep", "CCC", "turn 4, roll 1: those dice are not on the table"),
        ("turns.3.steps", [], "turn 4: it has no roll"),
        ("turns", GAME["turns"] * 2, "turn 6, roll 1: the game is already over"),
        ("turns", [], "the set-up: there are no turns"),
        ("seed", "00", "turn 1, roll 1: the seed gives"),
        ("seed_sha256", "00", "the set-up: seed_sha256 is not the hash of the seed"),
        ("changes", [{"rolls": 2, "player": 1, "what": "left"}], "turn 2, roll 1: its player has"),
        ("changes", [{"rolls": 99, "player": 1, "what": "left"}], "the end: a change of players"),
    ],
)
def test_a_mismatch_says_what_differs_first(path, value, complaint):
    with pytest.raises(Mismatch) as mismatch:
        replay(Record.from_json(altered(path, value)))
    assert str(mismatch.value).startswith(complaint)


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        ("format", 3, "format 3 is unknown"),
        ("format", 2, "equal_turns is missing"),
        ("tokens", True, "tokens should be a whole number"),
        ("turns.0", [], "turns[0] should be an object"),
        ("turns.0", {}, "turns[0].player is missing"),
        ("turns.1.steps.0.bake", ["MMM"], "turns[1].steps[0].bake[0]: a pizza is four dice"),
        ("seed", "xyz", "seed: "),
    ],
)
def test_a_misshapen_record_names_the_place(path, value, complaint):
    with pytest.raises(BadRecord) as bad:
        Record.from_json(altered(path, value))
    assert str(bad.value).startswith(complaint)
