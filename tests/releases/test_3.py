"""What the third stored format wrote opens whole. The files in `3/` never change.

A group and an inline card have each finished a game and begun another. The group's
has a time limit of ten minutes, of which Anna has used 100 s.
"""

import json
from pathlib import Path

import pytest

from rules import Record, replay
from storage.cards import chat_id_of
from tests.releases.stored import restore
from tests.service.faults import tamper
from tests.stage import Place, Stage

FOLDER = Path(__file__).with_name("3")
RECORD = json.loads((FOLDER / "record.json").read_text(encoding="utf-8"))
STOP_IN_THE_GROUP, STOP_ON_THE_CARD = "t:1899828000001:3:stop", "t:1899828000003:1:stop"


@pytest.fixture
async def people(tmp_path):
    stage = Stage(tmp_path)
    family = stage.group("Family")
    people = list(map(family.person, ["Anna", "Борис"]))
    restore(stage, FOLDER, [family], people)
    async with stage:
        yield people


async def test_its_inline_games_record_is_whole(people):
    record = people[0].place.stage.records()[1]
    assert (record, replay(record).scores) == (Record.from_json(RECORD), record.scores)
    assert RECORD.items() <= record.to_json().items()


async def test_its_game_goes_on_by_the_old_buttons_and_keeps_the_evenings_score(people):
    anna, boris = people
    assert "goes bust" in await boris.says("/board")
    assert await anna.presses(STOP_IN_THE_GROUP) == "🍕 You take 2 tokens!"
    await anna.place.play_on()
    games = [each for each in anna.place.stage.records() if each.chat_id]
    wins = [sum(each.scores[seat] == max(each.scores) for each in games) for seat in (0, 1)]
    assert "this evening: Anna\xa0{} · Борис\xa0{}".format(*wins) in anna.place.board.text


async def test_its_time_limit_still_runs(people):
    group = people[0].place
    await group.stage.wait(299)
    assert group.said == []
    await group.stage.wait(20)
    assert "Time is running out" in group.board.text


async def test_its_card_goes_on_by_the_old_buttons(people):
    anna, boris = people
    stage = anna.place.stage
    pair = Place(stage, stage.telegram.pair(anna.person, boris.person))
    query = pair.chat.ask_inline(anna.person)
    await stage.settle()
    card = pair.chat.send_inline(query)
    tamper(stage, "UPDATE chats SET telegram_id = ? WHERE id = 2", chat_id_of(card.inline_id))
    tamper(stage, "UPDATE awake_cards SET inline_id = ?", card.inline_id)
    assert await boris.within(pair).presses(STOP_ON_THE_CARD) == "🍕 You take 2 tokens!"
    assert "Anna rolls" in card.text
