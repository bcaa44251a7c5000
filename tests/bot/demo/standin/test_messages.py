import pytest

from bot.demo.standin import Answer, Button, StandIn, Upload
from tests.bot.demo.standin.client import connect, keyboard, png

TOO_OLD = "Bad Request: query is too old and response timeout expired or query ID is invalid"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("🍕" * 2049, "message is too long"),
        (" <b>\n</b>", "message text is empty"),
    ],
    ids=["long in UTF-16", "blank"],
)
async def test_a_text_of_the_wrong_size_is_refused(bot, group, text, reason):
    refusal = await bot.refusal("sendMessage", chat_id=group.id, text=text, parse_mode="HTML")
    assert refusal == f"Bad Request: {reason}"


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[{"text": "Roll"}]], "either callback_data or url"),
        ([[{"text": "", "callback_data": "x"}]], "must be non-empty"),
        ([[{"text": "Go", "url": "javascript:1"}]], "BUTTON_URL_INVALID"),
        ([[{"text": "Go", "callback_data": "x", "style": "pink"}]], "invalid button style"),
        ([["x"] * 9], "reply markup is too long"),
        ([["x"] * 8] * 13, "reply markup is too long"),
    ],
)
async def test_a_bad_keyboard_is_refused(bot, group, rows, reason):
    markup = keyboard(*rows)
    assert reason in await bot.refusal(
        "sendMessage", chat_id=group.id, text=".", reply_markup=markup
    )


async def test_edits_change_a_message_in_place_and_are_counted(bot, group):
    message = await bot.send(group, "Hi", reply_markup=keyboard(["Roll"]))
    where = {"chat_id": group.id, "message_id": message.id}
    await bot.call("editMessageReplyMarkup", **where, reply_markup=keyboard(["Stop"]))
    assert message.buttons == [Button("Stop", "Stop")]
    await bot.call("editMessageText", **where, text="Hi")
    assert (message.rows, message.edits) == ((), 2)


async def test_only_the_bots_own_messages_can_be_edited(bot, group, anna):
    hers = {"chat_id": group.id, "message_id": group.say(anna, "Hi").id}
    refusal = await bot.refusal("editMessageText", **hers, text="!")
    assert refusal == "Bad Request: message can't be edited"


async def test_the_bot_deletes_only_its_own_messages_of_the_last_two_days(bot, group, anna, clock):
    old = await bot.send(group)
    clock.now += 49 * 3600
    hers, fresh = group.say(anna, "Hi"), await bot.send(group)
    for message in (old, hers, fresh):
        await bot.reply("deleteMessage", chat_id=group.id, message_id=message.id)
    assert group.messages == [old, hers]


async def test_files_arrive_whole(bot, group):
    photo, document = png(), Upload("games.jsonl", b"{}\n")
    sent = await bot.call("sendPhoto", chat_id=group.id, photo=photo, caption="Chart")
    await bot.call("sendDocument", chat_id=group.id, document=document)
    assert (sent["caption"], sent["photo"][0]["width"]) == ("Chart", 40)
    assert (group.messages[0].photo, group.messages[1].document) == (photo.content, document)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"photo": Upload("chart.png", b"words")}, "IMAGE_PROCESS_FAILED"),
        ({"photo": png(420, 20)}, "PHOTO_INVALID_DIMENSIONS"),
    ],
)
async def test_a_bad_photo_is_refused(bot, group, params, reason):
    assert await bot.refusal("sendPhoto", chat_id=group.id, **params) == f"Bad Request: {reason}"


async def test_a_photo_is_sent_again_by_its_id_without_an_upload(telegram, bot, group):
    first = await bot.call("sendPhoto", chat_id=group.id, photo=png())
    again = {"chat_id": telegram.group("Neighbours").id, "photo": first["photo"][-1]["file_id"]}
    assert (await bot.call("sendPhoto", **again))["photo"] == first["photo"]
    assert list(telegram.uploaded_photos.values()) == [png().content]
    telegram.uploaded_photos.clear()
    assert "Bad Request: wrong file identifier" in await bot.refusal("sendPhoto", **again)


async def test_a_photo_has_a_caption_to_edit_and_a_text_has_none(bot, group):
    await bot.call("sendPhoto", chat_id=group.id, photo=png(), reply_markup=keyboard(["Next"]))
    await bot.send(group)
    photo, text = ({"chat_id": group.id, "message_id": each.id} for each in group.messages)
    edited = await bot.call("editMessageCaption", **photo, caption="<b>New</b>", parse_mode="HTML")
    assert (edited["caption"], edited["caption_entities"][0]["type"]) == ("New", "bold")
    assert (group.messages[0].photo, group.messages[0].rows) == (png().content, ())
    assert "there is no caption" in await bot.refusal("editMessageCaption", **text, caption="New")


@pytest.mark.parametrize(
    ("method", "content"),
    [
        ("sendMessage", {"text": "Hi"}),
        ("sendPhoto", {"photo": png()}),
        ("sendDocument", {"document": Upload("games.jsonl", b"{}")}),
    ],
)
async def test_any_send_can_be_silent(bot, group, method, content):
    await bot.call(method, chat_id=group.id, **content)
    await bot.call(method, chat_id=group.id, **content, disable_notification=True)
    assert [message.silent for message in group.messages] == [False, True]


async def test_a_tap_is_answered_once_and_briefly(bot, group, anna):
    tap = group.tap(anna, await bot.send(group), "roll")
    answer = {"callback_query_id": tap.id, "show_alert": True}
    assert "MESSAGE_TOO_LONG" in await bot.refusal("answerCallbackQuery", **answer, text="x" * 201)
    assert tap.answer is None
    await bot.call("answerCallbackQuery", **answer, text="Rolled")
    assert await bot.refusal("answerCallbackQuery", **answer, text="Again") == TOO_OLD
    assert tap.answer == Answer("Rolled", alert=True)


async def test_a_late_answer_is_refused(bot, group, anna, clock):
    tap = group.tap(anna, await bot.send(group), "roll")
    clock.now += 16
    assert await bot.refusal("answerCallbackQuery", callback_query_id=tap.id) == TOO_OLD


async def test_sends_and_edits_share_a_sliding_minute_in_each_group(telegram, bot, group, clock):
    message = await bot.send(group)
    clock.now += 10
    for number in range(19):
        await bot.call("editMessageText", chat_id=group.id, message_id=message.id, text=f"{number}")
    assert await bot.reply("sendMessage", chat_id=group.id, text="More") == {
        "ok": False,
        "error_code": 429,
        "description": "Too Many Requests: retry after 50",
        "parameters": {"retry_after": 50},
    }
    await bot.send(telegram.group("Neighbours"))
    clock.now += 50
    await bot.send(group)
    assert (await bot.refusal("sendMessage", chat_id=group.id, text="More")).endswith("after 10")


async def test_a_long_run_has_no_limit_no_log_and_a_short_memory():
    async with (
        StandIn(calls_per_minute=0, log_calls=False, kept_messages=2) as telegram,
        connect(telegram) as bot,
    ):
        group = telegram.group("Family")
        for number in range(30):
            await bot.send(group, str(number))
    assert ([message.text for message in group.messages], telegram.calls) == (["28", "29"], [])


@pytest.mark.parametrize(("text", "is_opened"), [("", True), ("Off you go", False)])
async def test_an_answers_link_opens_only_without_text(telegram, bot, group, anna, text, is_opened):
    tap, link = group.tap(anna, await bot.send(group), "go"), f"t.me/{telegram.username}?start=a_-1"
    await bot.call("answerCallbackQuery", callback_query_id=tap.id, text=text, url=link)
    assert (tap.answer.url, tap.answer.opens) == (link, link if is_opened else None)


@pytest.mark.parametrize(
    "link",
    [
        "https://t.me/another_bot?start=go",
        "https://t.me/{}",
        "https://t.me/{}?start=",
        "https://t.me/{}?start=a:b",
        "https://t.me/{}?start=" + "x" * 65,
        "https://t.me/{}?startgroup=go",
        "https://example.org/{}?start=go",
    ],
)
async def test_an_answer_may_link_only_to_this_bots_start(telegram, bot, group, anna, link):
    tap, url = group.tap(anna, await bot.send(group), "go"), link.format(telegram.username)
    refusal = await bot.refusal("answerCallbackQuery", callback_query_id=tap.id, url=url)
    assert (refusal, tap.answer) == ("Bad Request: URL_INVALID", None)
