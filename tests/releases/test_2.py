"""What the second stored format wrote opens whole. The files in `2/` never change.

One chat has finished a game with equal turns, a guest and a computer. Its next has a time limit of
ten minutes, Vera has been removed, and Anna has the last turn. Another chat has a lobby in Spanish.
"""

import json
from contextlib import asynccontextmanager, closing
from pathlib import Path

import pytest

from rules import Record, replay
from storage import blocked, status
from storage.files import open_to_change, up_to_date
from tests.releases.stored import restore
from tests.service.faults import tamper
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
    assert "Time is running out" in group.board.text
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


@asynccontextmanager
async def stored_with(folder, *changes):
    """The first chat, in a file that has been left in another state."""
    stage = Stage(folder)
    family = stage.group("Family")
    restore(stage, FOLDER, [family], list(map(family.person, ["Anna", "Борис"])))
    for change in changes:
        tamper(stage, change)
    async with stage:
        yield family


async def test_a_board_that_was_yet_to_become_a_result_is_deleted(tmp_path):
    owed = "UPDATE messages SET wanted = wanted + 1 WHERE id = 15"
    unsent = "UPDATE messages SET message_id = NULL, shown = 0 WHERE id = 16"
    async with stored_with(tmp_path, owed, unsent) as family:
        calls = [call for call in family.stage.telegram.calls if call.chat == family.chat.id]
        assert [(call.method, call.params.get("message_id")) for call in calls] == [
            *(("sendMessage", None), ("deleteMessage", 1022))
        ]


@pytest.mark.parametrize(
    ("timer", "seconds"),
    [
        ("timer_seconds = 50, due_at = 0", 50),
        ("timer_seconds = 0, due_at = 1, state = json_set(state, '$.nudged', json('true'))", 200),
    ],
    ids=["overdue at a restart", "held for an outage"],
)
async def test_a_timer_that_was_making_up_for_lost_time_gets_that_time(tmp_path, timer, seconds):
    async with stored_with(tmp_path, f"UPDATE games SET {timer} WHERE due_at") as family:
        await family.stage.wait(seconds - 1)
        assert family.said == []
        await family.stage.wait(12)
        assert family.said


async def test_a_game_in_a_chat_that_had_muted_the_bot_is_tried_again(tmp_path):
    async with stored_with(tmp_path, "UPDATE chats SET silenced = 1 WHERE id = 1") as family:
        assert "The last round!" in family.board.text


def test_a_chat_can_be_blocked_before_the_file_is_migrated(tmp_path):
    stage = Stage(tmp_path)
    restore(stage, FOLDER, [], [])
    with closing(open_to_change(stage.database)) as db:
        assert blocked.add(db, 1)
        with up_to_date(db) as copy:
            assert status.read(copy, 0).blocked == [-4000000999, 1]
