"""What a bot can check of inline mode alone. Only a person can ask for a card, or send one."""

import pytest

from tests.bot.demo.standin.client import keyboard


async def test_a_button_may_open_the_picker_of_chats(bot):
    if not (await bot.call("getMe"))["supports_inline_queries"]:
        pytest.skip("inline mode is off: send /setinline to BotFather")
    choice = {"query": "", "allow_user_chats": True, "allow_group_chats": True}
    share = {"text": "Share", "switch_inline_query_chosen_chat": choice}
    [[button]] = (await bot.post(reply_markup=keyboard([share])))["reply_markup"]["inline_keyboard"]
    allowed = {kind for kind, is_so in button["switch_inline_query_chosen_chat"].items() if is_so}
    assert allowed == {"allow_user_chats", "allow_group_chats"}


async def test_an_id_that_is_no_cards_is_refused(bot):
    refusal = await bot.refusal("editMessageText", inline_message_id="none", text="A test")
    assert refusal == "Bad Request: Invalid inline message identifier specified"
