"""What the fourth stored format wrote opens whole. The files in `4/` never change.

It is Friday, and ALLOWED_CHATS lists one group. That finished a game last week. In its next, Борис
is to move, and Anna has been asked whether to end it. Vera has only sent a command there.

Anna and Борис both filled an order last week, and are on the group's scoreboard. She has filled
today's too, and he has played one turn of it. They have a game on each of two cards: one is awake,
and the other has had no tap for eight days.
"""

import json
from pathlib import Path

import pytest

from rules import Record, replay
from storage.cards import chat_id_of
from tests.releases.stored import restore
from tests.service.faults import tamper
from tests.stage import Place, Stage
from tests.stage.orders import rolls_of, take_turns

FOLDER = Path(__file__).with_name("4")
RECORD = json.loads((FOLDER / "record.json").read_text(encoding="utf-8"))
STOP_IN_THE_GROUP, STOP_IN_THE_ORDER = "t:1899827900001:1:stop", "o:21988:4:stop"
QUESTION_ID = 1017
VERAS_ID = 5_000_000_004
CARDS = {"asleep": (4, "t:1899136700001:1:stop"), "awake": (5, "t:1899827900000:1:stop")}


@pytest.fixture
async def people(tmp_path):
    stage = Stage(tmp_path)
    family = stage.group("Family")
    anna, boris, vera = people = list(map(family.person, ["Anna", "Борис", "Vera"]))
    restore(stage, FOLDER, [family, anna.in_private.place, boris.in_private.place], people)
    tamper(stage, "UPDATE admissions SET user_id = ? WHERE user_id = ?", vera.person.id, VERAS_ID)
    stage.settings["allowed_chats"] = frozenset({family.chat.id})
    async with stage:
        yield people


async def test_its_finished_game_is_whole(people):
    group = people[0].place
    (record,) = group.stage.records()
    assert record == Record.from_json(RECORD | {"chat_id": group.chat.id})
    assert RECORD.keys() <= record.to_json().keys()
    assert replay(record).scores == record.scores


async def test_its_game_goes_on_and_its_question_goes_with_it(people):
    anna, boris, _ = people
    group = anna.place
    await anna.says("/board")
    assert await boris.presses(STOP_IN_THE_GROUP) == "🍕 You take 2 tokens!"

    def deleted():
        calls = group.stage.telegram.calls
        return [call.params["message_id"] for call in calls if call.method == "deleteMessage"]

    assert QUESTION_ID not in deleted()
    await group.play_on()
    assert QUESTION_ID in deleted()
    assert len(group.stage.records()) == 2


async def test_its_admission_still_holds(people):
    *_, vera = people
    stranger = vera.place.stage.group("Work").person("Oleg")
    assert "private bot" not in await vera.in_private.says("/help")
    assert "private bot" in await stranger.in_private.says("/help")


async def test_its_finished_orders_are_on_its_scoreboard(people):
    anna, *_ = people
    scoreboard = (await anna.says("/daily")).replace("\xa0", " ")
    assert "⭐⭐⭐ Anna: 4 + 4 + 3 + 2" in scoreboard
    assert "Last week: Anna" in scoreboard
    assert "13 🍕 in 4 turns: 4 + 4 + 3 + 2" in await anna.in_private.says("/daily")


async def test_its_open_order_goes_on_and_reaches_the_scoreboard(people):
    anna, boris, _ = people
    alone = boris.in_private
    assert "9 more 🍕" in await alone.says("/daily")
    anna.place.stage.script(rolls_of(4, 3))
    await alone.presses(STOP_IN_THE_ORDER)
    await take_turns(alone, 4, 3)
    assert "Борис: 4 + 2 + 4 + 3" in (await anna.says("/daily")).replace("\xa0", " ")


@pytest.mark.parametrize("state", CARDS)
async def test_its_card_goes_on(people, state):
    anna, boris, _ = people
    stage, (key, stop) = anna.place.stage, CARDS[state]
    assert stage.query("SELECT chat_key FROM awake_cards") == [(CARDS["awake"][0],)]
    anna = anna.within(Place(stage, stage.telegram.pair(anna.person, boris.person)))
    card = await anna.posts_a_card()
    tamper(stage, "UPDATE chats SET telegram_id = ? WHERE id = ?", chat_id_of(card.inline_id), key)
    tamper(stage, "UPDATE awake_cards SET inline_id = ? WHERE chat_key = ?", card.inline_id, key)
    assert await anna.presses(stop) == "🍕 You take 2 tokens!"
    assert "Борис rolls" in card.text
