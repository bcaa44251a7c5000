"""Which of Telegram's updates the bot acts on, and which wait for one another."""

import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from bot.dispatch.updates import Updates
from tests.service.faults import writes

ANNA = {"id": 1, "first_name": "Anna", "is_bot": False}


def tap(**where):
    return {"callback_query": {"id": "1", "from": ANNA, "chat_instance": "1", **where}}


def tap_in_chat(chat_id):
    return tap(message={"message_id": 1, "date": 0, "chat": {"id": chat_id, "type": "group"}})


@pytest.mark.parametrize(
    ("batch", "at_once"),
    [
        ([tap_in_chat(-1), tap_in_chat(-2)], True),
        ([tap_in_chat(-1), tap_in_chat(-1)], False),
        ([tap(inline_message_id="a"), tap(inline_message_id="b")], True),
        ([tap(inline_message_id="a"), tap(inline_message_id="a")], False),
    ],
    ids=["two groups", "one group", "two cards", "one card"],
)
async def test_only_the_updates_of_one_chat_wait_for_one_another(batch, at_once):
    async def handle(_):
        steps.append("begins")
        await asyncio.sleep(0)
        steps.append("ends")

    steps = []
    updates = Updates(Mock(bot=None, process_update=handle), AsyncMock(), Mock(), None)
    await updates.process(
        [
            {"update_id": number, "callback_query": each["callback_query"] | {"id": str(number)}}
            for number, each in enumerate(batch)
        ]
    )
    assert steps[1] == ("begins" if at_once else "ends")


async def test_a_tap_that_brings_no_data_is_an_old_button(stage, group, anna):
    await anna.says("/newgame")
    tapped = group.chat.tap(anna.person, group.board, None)
    await stage.settle()
    assert "old button" in tapped.answer.text


async def test_a_picture_in_place_of_a_guests_name_is_asked_about_again(stage, group, anna):
    await anna.says("/newgame")
    await anna.taps("🧒")
    question = group.last
    picture = group.chat.say(anna.person, "", reply_to=question).to_json()
    assert "text" not in picture
    await stage.settle()
    assert (question.deleted, group.last.text[0]) == (True, "🧒")


@pytest.mark.parametrize("command", ["/id", "/rules", "/forgetme", None])
async def test_a_reply_to_anything_but_the_bots_question_for_a_name_is_ignored(
    stage, group, boris, command
):
    """That question starts with 🧒. So may a person's message, or one that begins with a name."""
    group.chat.admins.add(stage.telegram.bot)  # so that it hears everything
    await group.person("🧒 Kid").says(command or "🧒 Who?")
    assert await boris.says("Dasha", reply_to=group.chat.messages[-1]) == ""


async def test_a_command_just_after_the_bot_is_added_is_not_taken_for_the_link(stage):
    anna = stage.group(with_bot=False).person("Anna")
    anna.place.chat.add_bot(anna.person)
    assert "Anna (host)" in await anna.says("/newgame")


async def test_new_rights_bring_no_welcome(stage, group):
    group.chat.unmute_bot()
    await stage.settle()
    assert group.said == []


async def test_unblocking_the_bot_brings_no_welcome_before_its_start(stage, anna):
    alone = anna.in_private
    await alone.says("/id")
    alone.place.chat.block_bot()
    alone.place.chat.unblock_bot()
    await stage.settle()
    assert len(alone.place.said) == 1


async def test_being_added_to_a_channel_is_ignored(stage):
    bot = stage.telegram.bot.to_json()
    change = {
        "chat": {"id": -1009000000001, "type": "channel"},
        "from": ANNA,
        "date": 0,
        "old_chat_member": {"user": bot, "status": "left"},
        "new_chat_member": {"user": bot, "status": "member"},
    }
    stage.telegram.push({"my_chat_member": change})
    await stage.wait(5)
    assert (writes(stage), stage.query("SELECT * FROM chats")) == ([], [])
