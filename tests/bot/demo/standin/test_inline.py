"""Inline mode: a query, the cards that answer it, and edits of the one that gets posted."""

import struct
from base64 import urlsafe_b64decode

import pytest
from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InlineQueryResultArticle,
    InputTextMessageContent,
    LinkPreviewOptions,
)
from telegram.ext import Defaults, ExtBot

from bot.demo.standin import StartButton
from tests.bot.demo.standin.client import keyboard

SHARE = {"text": "Share", "switch_inline_query_chosen_chat": {"allow_user_chats": True}}


def article(text="Play", **fields):
    content = {"message_text": text, "parse_mode": "HTML"}
    card = {"type": "article", "id": "1", "title": "Pizza", "input_message_content": content}
    return {**card, "reply_markup": keyboard(["Join"]), **fields}


@pytest.fixture
def pair(telegram, anna):
    return telegram.pair(anna, telegram.person("Boris"))


async def post_card(bot, chat, person):
    query = chat.ask_inline(person)
    await bot.call("answerInlineQuery", inline_query_id=query.id, results=[article()])
    await bot.take_updates()
    return chat.send_inline(query)


@pytest.fixture
async def card(bot, pair, anna):
    return await post_card(bot, pair, anna)


async def test_a_real_library_offers_a_card_hears_its_tap_and_edits_it(telegram, pair, anna):
    defaults = Defaults("HTML", link_preview_options=LinkPreviewOptions(is_disabled=True))
    join = InlineKeyboardMarkup([[InlineKeyboardButton("Join", callback_data="join")]])
    offer = InlineQueryResultArticle(
        "1", "Pizza", InputTextMessageContent("<b>Play</b>"), reply_markup=join, description="Now"
    )
    async with ExtBot(telegram.token, f"{telegram.url}/bot", defaults=defaults) as bot:
        query = pair.ask_inline(anna, "go")
        [asked] = await bot.get_updates(allowed_updates=["inline_query", "callback_query"])
        assert (asked.inline_query.query, asked.inline_query.chat_type) == ("go", "private")
        assert query.results is None
        await asked.inline_query.answer([offer], cache_time=0, is_personal=True)
        assert (query.results[0].description, query.is_personal, query.cache_time) == (
            "Now",
            True,
            0,
        )
        card = pair.send_inline(query)
        assert (pair.messages, card.sender, card.text) == ([card], anna, "Play")
        pair.tap(anna, card, "join")
        [tapped] = await bot.get_updates(offset=asked.update_id + 1)
        tap = tapped.callback_query
        assert (tap.message, tap.inline_message_id) == (None, card.inline_id)
        assert await tap.edit_message_text("Lobby", reply_markup=join) is True
        assert await tap.edit_message_reply_markup() is True
    assert (card.text, card.rows, telegram.calls[-1].chat) == ("Lobby", (), card.inline_id)


async def test_the_bot_neither_hears_nor_reaches_a_chat_of_two(bot, pair, card, anna):
    pair.say(anna, "/newgame", reply_to=card)
    assert await bot.take_updates() == []
    assert "chat not found" in await bot.refusal("sendMessage", chat_id=pair.id, text="Hi")


async def test_the_bot_hears_a_card_posted_where_it_is_a_member(telegram, bot, group, anna):
    for chat, kind in ((group, "group"), (telegram.private(anna), "sender")):
        query = chat.ask_inline(anna)
        await bot.call("answerInlineQuery", inline_query_id=query.id, results=[article()])
        chat.send_inline(query)
        asked, posted = await bot.take_updates()
        assert asked["inline_query"]["chat_type"] == kind
        assert posted["message"]["via_bot"]["id"] == telegram.bot.id


@pytest.mark.parametrize(
    ("results", "reason"),
    [
        ([article("<b>Play")], "can't parse entities"),
        ([article("x" * 4097)], "MESSAGE_TOO_LONG"),
        ([article('<a href="tg://user?id=1234567890">Hi</a>')], "ENTITY_MENTION_USER_INVALID"),
        ([article(reply_markup=keyboard(["x" * 65]))], "BUTTON_DATA_INVALID"),
        ([article(title=" ")], "ARTICLE_TITLE_EMPTY"),
        ([article(id="")], "RESULT_ID_INVALID"),
        ([article(type="photo")], "RESULT_TYPE_INVALID"),
        ([article(colour="red")], "unknown field"),
        ([article(), article()], "RESULT_ID_DUPLICATE"),
    ],
)
async def test_a_bad_card_is_refused(bot, pair, anna, results, reason):
    query = pair.ask_inline(anna)
    assert reason in await bot.refusal(
        "answerInlineQuery", inline_query_id=query.id, results=results
    )
    assert query.results is None


async def test_a_query_lasts_half_a_minute(bot, clock, pair, anna):
    timely, late = pair.ask_inline(anna), pair.ask_inline(anna)
    clock.now += 30
    await bot.call("answerInlineQuery", inline_query_id=timely.id, results=[])
    clock.now += 1
    assert "too old" in await bot.refusal("answerInlineQuery", inline_query_id=late.id, results=[])
    assert await bot.take_updates() == []


async def test_a_bad_edit_of_a_card_is_refused(bot, pair, card, anna):
    async def refusal(text="New", **params):
        params = {"inline_message_id": card.inline_id, "parse_mode": "HTML", **params}
        return await bot.refusal("editMessageText", text=text, **params)

    assert "not modified" in await refusal("Play", reply_markup=keyboard(["Join"]))
    assert "Invalid inline message identifier" in await refusal(inline_message_id="other")
    assert "identifier is not specified" in await refusal(chat_id=pair.id)
    assert "MENTION_USER_INVALID" in await refusal(f'<a href="tg://user?id={anna.id}">Anna</a>')
    pair.delete(card)
    assert await refusal() == "Bad Request: MESSAGE_ID_INVALID"


async def test_edits_of_a_card_have_a_groups_budget(bot, card):
    replies = [
        await bot.reply("editMessageText", inline_message_id=card.inline_id, text=str(number))
        for number in range(21)
    ]
    assert [reply.get("error_code") for reply in replies] == [None] * 20 + [429]


async def test_cards_share_the_budget_of_the_chat_that_they_are_in(bot, group, card, anna):
    async def edit(message, text):
        reply = await bot.reply("editMessageText", inline_message_id=message.inline_id, text=text)
        return reply.get("error_code")

    one, other = await post_card(bot, group, anna), await post_card(bot, group, anna)
    for number in range(10):
        await bot.send(group)
        assert await edit(one, str(number)) is None
    assert (await edit(other, "New"), await edit(card, "New")) == (429, None)


async def test_a_cards_id_holds_its_poster_except_in_a_supergroup(telegram, bot, card, anna):
    def owner_and_message(message):
        return struct.unpack("<iqiq", urlsafe_b64decode(message.inline_id))[1:3]

    club = telegram.group("Club", supergroup=True)
    assert owner_and_message(card) == (anna.id, card.id)
    assert owner_and_message(await post_card(bot, club, anna))[0] == club.id + 10**12


async def test_a_card_that_refuses_edits_still_sends_its_taps(bot, pair, card, anna):
    card.refuses_edits = True
    refusal = await bot.refusal("editMessageText", inline_message_id=card.inline_id, text="New")
    assert (refusal, card.text) == ("Bad Request: MESSAGE_AUTHOR_REQUIRED", "Play")
    pair.tap(anna, card, "Join")
    [tapped] = await bot.take_updates()
    assert tapped["callback_query"]["inline_message_id"] == card.inline_id


async def test_an_answer_may_have_a_button_that_starts_the_bot(bot, pair, anna):
    query = pair.ask_inline(anna)
    answer = {"inline_query_id": query.id, "results": []}
    for button, reason in [
        ({"text": "Why?"}, 'lacks the field "start_parameter"'),
        ({"text": " ", "start_parameter": "why"}, "SWITCH_PM_TEXT_EMPTY"),
        ({"text": "Why?", "start_parameter": "why?"}, "START_PARAM_INVALID"),
    ]:
        assert reason in await bot.refusal("answerInlineQuery", **answer, button=button)
    await bot.call("answerInlineQuery", **answer, button={"text": "Why?", "start_parameter": "why"})
    assert (query.results, query.button) == ([], StartButton("Why?", "why"))


async def test_nothing_inline_works_until_the_mode_is_on(telegram, bot, group, anna):
    assert (await bot.call("getMe"))["supports_inline_queries"]
    welcome = await bot.send(group, reply_markup=keyboard([SHARE, "Play"]))
    assert [button.chooses_chat for button in welcome.buttons] == [True, False]
    assert welcome.to_json()["reply_markup"] == keyboard([SHARE, "Play"])
    telegram.inline_mode = False
    assert not (await bot.call("getMe"))["supports_inline_queries"]
    send = {"chat_id": group.id, "text": "Hi", "reply_markup": keyboard([SHARE])}
    assert await bot.refusal("sendMessage", **send) == "Bad Request: BOT_INLINE_DISABLED"
    group.ask_inline(anna)
    assert await bot.take_updates() == []
