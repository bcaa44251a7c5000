"""What the second stored format wrote opens whole. The files in `2/` never change.

One chat has finished a game with equal turns, a guest and a computer. Its next has a time limit of
ten minutes, Vera has been removed, and Anna has the last turn. Another chat has a lobby in Spanish.
"""

import json
from pathlib import Path

import pytest

from rules import Record, replay
from tests.releases.stored import restore
from tests.stage import Stage

FOLDER = Path(__file__).with_name("2")
RECORD = json.loads((FOLDER / "record.json").read_text(encoding="utf-8"))
BAKE_BUTTON = "t:1899828000001:9:go:TTTT+*"
VERAS_ID = 5_000_000_005  # her removal is stored as a hash of it


@pytest.fixture
async def chats(tmp_path):
    stage = Stage(tmp_path)
    family, work = stage.group("Family"), stage.group("Work")
    people = [*map(family.person, ["Anna", "Борис", "Vera"]), work.person("Oleg")]
    people[2].person.id = VERAS_ID
    restore(stage, FOLDER, (family, work), people)
    async with stage:
        yield people


def test_its_record_replays_and_keeps_every_key():
    record = Record.from_json(RECORD)
    assert (RECORD["format"], replay(record).scores) == (2, (6, 0, 6, 6))
    assert RECORD.items() <= record.to_json().items()


async def test_its_finished_game_is_whole(chats):
    anna, *_ = chats
    (record,) = anna.place.stage.records()
    assert record == Record.from_json(RECORD | {"chat_id": anna.place.chat.id})


async def test_its_last_round_goes_on_by_the_old_buttons(chats):
    anna, boris, *_ = chats
    assert "The last round!" in await boris.says("/board")
    assert (await anna.presses(BAKE_BUTTON)).startswith("🍕 Rolled: ")
    await anna.place.play_on()
    record = anna.place.stage.records()[-1]
    assert (record.equal_turns, replay(record).scores[1:]) == (True, (4, 0))


async def test_its_time_limit_still_runs(chats):
    group = chats[0].place
    await group.stage.wait(399)
    assert group.said == []
    await group.stage.wait(12)
    assert group.mover is chats[0]
    await group.stage.wait(210)
    assert "Anna runs out of time" in group.board.text


async def test_its_removal_still_holds(chats):
    *_, vera, _ = chats
    await vera.says("/forgetme")
    await vera.taps("Yes")
    assert "removed" in await vera.says("/join")


async def test_its_lobby_is_still_open_with_its_options(chats):
    *_, oleg = chats
    assert "difícil: una 🧂 por pizza · ⏱ 1 día" in await oleg.says("/board")
