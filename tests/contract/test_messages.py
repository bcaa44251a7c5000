"""Edits, deleted messages, and the refusals that delivery tells apart by their words.

Slow mode, a closed topic, a muted or removed bot and an upgraded group need an admin's hand, so
only the stand-in's own tests cover those.
"""

from tests.bot.demo.standin.client import keyboard, png


def the(message):
    return {"message_id": message["message_id"]}


async def test_an_edit_that_shows_the_same_is_not_modified(bot):
    buttons = {"reply_markup": keyboard(["Roll"])}
    message = await bot.post("<b>Hi</b>", **buttons)
    same = {"text": "<strong>Hi</strong>\n", "parse_mode": "HTML", **buttons}
    refusal = await bot.refusal("editMessageText", **the(message), **same)
    assert refusal.startswith("Bad Request: message is not modified")


async def test_an_edit_without_markup_removes_the_keyboard(bot):
    message = await bot.post("Hi", reply_markup=keyboard(["Roll"]))
    edited = await bot.call("editMessageText", **the(message), text="Hi")
    assert "reply_markup" not in edited


async def test_a_request_for_a_reply_cannot_be_edited(bot):
    question = await bot.post(reply_markup={"force_reply": True, "selective": True})
    refusal = await bot.refusal("editMessageText", **the(question), text="New")
    assert refusal == "Bad Request: message can't be edited"


async def test_a_photo_is_sent_again_by_its_id_and_has_no_text_to_edit(bot):
    first = await bot.call("sendPhoto", photo=png())
    again = await bot.call("sendPhoto", photo=first["photo"][-1]["file_id"])
    assert again["photo"][-1]["file_unique_id"] == first["photo"][-1]["file_unique_id"]
    refusal = await bot.refusal("editMessageText", **the(again), text="New")
    assert refusal == "Bad Request: there is no text in the message to edit"


async def test_a_photo_carries_a_folded_quote_and_buttons_that_can_be_taken_away(bot):
    caption = {"caption": "🏁\n<blockquote expandable>3 4</blockquote>", "parse_mode": "HTML"}
    buttons = keyboard(["Again"])
    ending = await bot.call("sendPhoto", photo=png(870, 290), **caption, reply_markup=buttons)
    quote = [{"type": "expandable_blockquote", "offset": 3, "length": 3}]
    assert (ending["caption_entities"], ending["reply_markup"]) == (quote, buttons)
    bare = await bot.call("editMessageReplyMarkup", **the(ending))
    assert (bare["caption_entities"], bare.get("reply_markup")) == (quote, None)


async def test_a_deleted_message_cannot_be_edited_deleted_or_replied_to(bot):
    gone = the(await bot.post())
    await bot.call("deleteMessage", **gone)
    assert [
        await bot.refusal("editMessageText", **gone, text="New"),
        await bot.refusal("deleteMessage", **gone),
        await bot.refusal("sendMessage", text="A test", reply_parameters=gone),
    ] == [f"Bad Request: message to {what} not found" for what in ("edit", "delete", "be replied")]
    lenient = await bot.post(reply_parameters={**gone, "allow_sending_without_reply": True})
    assert "reply_to_message" not in lenient


async def test_only_a_topic_can_be_named_as_a_thread(bot):
    thread = (await bot.post())["message_id"]
    refusal = await bot.refusal("sendMessage", text="A test", message_thread_id=thread)
    assert refusal == "Bad Request: message thread not found"


async def test_an_unknown_chat_is_not_found(bot):
    refusal = await bot.refusal("sendMessage", chat_id=-1, text="A test")
    assert refusal == "Bad Request: chat not found"
