"""What the first stored format wrote opens whole. The files in `1/` never change.

One chat has finished a game with a guest, a computer, a skip, a late join and a return. In its
next, a hard one, Anna has baked a pepper pizza and ticked a mushroom. Another chat has a lobby.
"""

import json
from pathlib import Path

import pytest

from rules import Record, replay
from tests.releases.stored import restore
from tests.service.faults import tamper
from tests.stage import Stage

FOLDER = Path(__file__).with_name("1")
RECORD = json.loads((FOLDER / "record.json").read_text(encoding="utf-8"))
STOP_BUTTON = "t:2:8:stop"


@pytest.fixture
async def chats(tmp_path):
    stage = Stage(tmp_path)
    family, work = stage.group("Family"), stage.group("Work")
    people = [*map(family.person, ["Anna", "Борис"]), work.person("Oleg")]
    restore(stage, FOLDER, (family, work), people)
    async with stage:
        yield people


def test_its_record_replays_and_keeps_every_key():
    record = Record.from_json(RECORD)
    assert list(replay(record).scores) == RECORD["scores"]
    assert RECORD.items() <= record.to_json().items()


async def test_its_finished_game_and_figures_are_whole(chats):
    anna, *_ = chats
    (record,) = anna.place.stage.records()
    assert record == Record.from_json(RECORD | {"chat_id": anna.place.chat.id})
    stats = await anna.says("/stats")
    assert stats.count("Games: 1 · wins: 0\nBest turn: 🍕🍕🍕") == 2
    assert "Misha" in stats


async def test_its_game_in_mid_turn_goes_on_by_the_old_buttons(chats):
    anna, boris, _ = chats
    group = anna.place
    board = await boris.says("/board")
    assert "🌶️🌶️🌶️🧂\n🎲 🍄 🧀 🌭🌭\n" in board
    assert "✅ 🍄" in group.labels
    assert await anna.presses(STOP_BUTTON) == "🍕 You take 1 token!"
    await group.play_on()
    record = group.stage.records()[-1]
    assert (record.max_salt, sum(replay(record).scores)) == (1, 15)


@pytest.fixture
async def drafter(tmp_path):
    """Anna, had she baked by a quick button, which left the picker closed."""
    stage = Stage(tmp_path)
    family = stage.group("Family")
    anna, boris = map(family.person, ["Anna", "Борис"])
    restore(stage, FOLDER, [family], [anna, boris])
    tamper(stage, "UPDATE games SET state = json_remove(state, '$.picks', '$.picker')")
    async with stage:
        await anna.says("/board")
        yield anna


async def test_its_bake_outside_the_picker_is_drawn_in_the_picker(drafter):
    assert "↩️ Undo" in drafter.place.labels
    await drafter.taps("⬅️")
    assert "✏️ Other move" in drafter.place.labels


async def test_its_live_messages_are_redrawn_but_not_brought_back_if_they_were_deleted(chats):
    anna, _, oleg = chats
    edits = [call for call in anna.place.stage.telegram.calls if call.method == "editMessageText"]
    texts = {call.chat: call.params["text"] for call in edits}
    assert (len(edits), anna.place.said, oleg.place.said) == (2, [], [])
    assert "🎲 🍄 🧀 🌭🌭" in texts[anna.place.chat.id]
    assert "Играют: Oleg" in texts[oleg.place.chat.id]


async def test_its_removal_outlasts_an_erasure(tmp_path):
    stage = Stage(tmp_path)
    family = stage.group("Family")
    anna, boris = map(family.person, ["Anna", "Борис"])
    restore(stage, FOLDER, [family], [anna, boris])
    removed = "'$.seats[1].status', 'removed', '$.game.away', json('[1]')"
    tamper(stage, f"UPDATE games SET state = json_set(state, {removed}) WHERE id = 2")
    async with stage:
        await boris.says("/forgetme")
        await boris.taps("Yes")
        assert "removed" in await boris.says("/join")


async def test_its_lobby_is_still_open_in_its_language(chats):
    *_, oleg = chats
    assert "Играют: Oleg" in await oleg.says("/board")


async def test_its_supergroup_is_still_allowed_by_its_former_id(tmp_path):
    former_id = -77
    stage = Stage(tmp_path, allowed_chats=frozenset({former_id}))
    family = stage.group("Family")
    anna = family.person("Anna")
    restore(stage, FOLDER, [family], [anna])
    tamper(stage, "UPDATE chats SET former_id = ? WHERE id = 1", former_id)
    async with stage:
        assert "🎲 🍄 🧀 🌭🌭" in await anna.says("/board")
