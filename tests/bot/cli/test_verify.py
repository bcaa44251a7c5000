import hashlib
import io
import json
import random
from pathlib import Path

import pytest

from bot.cli import main

SAVED = Path(__file__).with_name("game.jsonl").read_text(encoding="utf-8")


@pytest.fixture
def game():
    return json.loads(SAVED)


@pytest.fixture
def verify(tmp_path, capsys):
    def run(*games, encoding="utf-8"):
        path = tmp_path / "games.jsonl"
        lines = (json.dumps(game, ensure_ascii=False) for game in games)
        path.write_text("\n".join(lines), encoding=encoding)
        status = main(["verify", str(path)])
        return status, "".join(capsys.readouterr())

    return run


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
def test_an_honest_game_passes_and_shows_the_hash_of_its_seed(verify, game, encoding):
    fingerprint = hashlib.sha256(bytes.fromhex(game["seed"])).hexdigest()
    said = f"Game 1 is ok. Its seed's SHA-256 is {fingerprint}\nChecked: 1. Failed: 0.\n"
    assert verify(game, encoding=encoding) == (0, said)


def test_a_game_with_equal_turns_is_judged_by_its_own_ending(verify):
    game = json.loads(Path(__file__).with_name("equal-turns.jsonl").read_text(encoding="utf-8"))
    assert game["format"] == 2
    assert sum(game["scores"]) > game["tokens"]
    assert verify(game)[0] == 0
    assert verify(game | {"format": 1})[0] == 1
    status, said = verify(game | {"turns": game["turns"][:-1]})
    assert status == 1
    assert "player 0 is still due a turn" in said


def test_names_make_no_difference(verify, game):
    assert verify(game | {"players": ["", "?"]}) == verify(game)


def test_a_changed_roll_is_named_and_the_other_games_are_still_checked(verify, game):
    honest = json.loads(SAVED)
    game["turns"][1]["steps"][0]["roll"] = "********"
    status, said = verify(honest, game, honest)
    assert status == 1
    assert "Game 2, from line 2, FAILED: turn 2, roll 1: the seed gives" in said
    assert said.endswith("Checked: 3. Failed: 1.\n")


def test_a_game_without_its_seed_does_not_pass(verify, game):
    del game["seed"], game["seed_sha256"]
    status, said = verify(game)
    assert status == 1
    assert "no seed to check the dice by" in said


def test_json_that_is_no_record_is_unreadable(verify, game):
    status, said = verify(game, {"format": 1})
    assert status == 2
    assert "line 2: not a game record: chat_id is missing" in said


@pytest.mark.parametrize("games", [(), ([],)])
def test_a_file_with_no_records_is_no_success(verify, games):
    status, said = verify(*games)
    assert status == 2
    assert said.startswith("There are no records in")


def test_a_missing_file_is_unreadable(tmp_path, capsys):
    assert main(["verify", str(tmp_path / "gone.json")]) == 2
    assert "gone.json: No such file" in capsys.readouterr().err


def test_a_dash_reads_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SAVED.encode("utf-16"))))
    assert main(["verify", "-"]) == 0


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_no_change_to_the_play_passes_or_crashes(verify):
    chance = random.Random(1)
    oddities = [None, True, -1, 0, 1, 7, 10**30, 0.5, "", "M", "MMMM", "skip", "я", [], [[]], {}]
    for _ in range(300):
        game = json.loads(SAVED)
        holder, key = chance.choice([*places(game["turns"]), (game, "tokens"), (game, "scores")])
        holder[key] = chance.choice([odd for odd in oddities if odd != holder[key]])
        assert verify(game)[0] in {1, 2}, game
