"""The page as a Telegram app, with the test in the bot's place."""

from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from bot.demo.server import serve_page
from bot.demo.standin import Upload
from bot.screens import links
from tests.bot.demo.standin.client import eventually, keyboard, png
from tests.browser.visitor import DESKTOP, visit

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def next_update(telegram, bot):
    await eventually(lambda: telegram.pending_updates)
    return (await bot.take_updates())[-1]


def mention(person):
    return f'<a href="tg://user?id={person.id}">you</a>'


async def test_a_keyboard_has_a_phones_width_and_cuts_long_labels(visitor, bot, group):
    long = "A label that no phone can show"
    styled = {"text": "Go", "callback_data": "go", "style": "primary"}
    await bot.send(group, reply_markup=keyboard([long, "Short"], [styled]))
    assert (await visitor.button("Go").bounding_box())["width"] == 288
    assert await visitor.cut_labels() == [long]
    await expect(visitor.button("Go")).to_have_css("background-color", "rgb(47, 127, 209)")
    assert await visitor.page.evaluate("document.documentElement.scrollWidth") == 360


async def test_a_desktop_shows_the_same_phone(browser, url):
    async with visit(browser, url, DESKTOP) as visitor:
        assert (await visitor.page.locator("#phone").bounding_box())["width"] == 360


async def test_the_page_is_dark_when_the_system_is(visitor, bot, group):
    await bot.send(group)
    bubble = visitor.messages.locator(".bubble")
    await expect(bubble).to_have_css("background-color", "rgb(255, 255, 255)")
    await visitor.page.emulate_media(color_scheme="dark")
    await expect(bubble).to_have_css("background-color", "rgb(31, 44, 58)")
    await expect(bubble).to_have_css("color", "rgb(245, 245, 245)")


async def test_an_answer_is_a_toast_or_an_alert(telegram, visitor, bot, group):
    await bot.send(group, reply_markup=keyboard(["Hint"]))
    for alert, place in [(False, visitor.toast), (True, visitor.page.get_by_role("dialog"))]:
        await visitor.button("Hint").click()
        tap = (await next_update(telegram, bot))["callback_query"]["id"]
        await bot.call("answerCallbackQuery", callback_query_id=tap, text="<i>", show_alert=alert)
        await expect(place).to_contain_text("<i>")
    await visitor.page.keyboard.press("Enter")
    await expect(visitor.focused).to_have_text("Hint")


async def test_nested_entities_land_on_the_right_letters(visitor, bot, group):
    await bot.send(group, "🍕 <b>one <i>🧀 two</i></b> <code>three</code>")
    await expect(visitor.messages.locator(".bold")).to_have_text("one 🧀 two")
    await expect(visitor.messages.locator(".bold .italic")).to_have_text("🧀 two")
    await expect(visitor.messages.locator(".code")).to_have_text("three")


async def test_a_run_of_the_bots_messages_is_signed_once(visitor, bot, group):
    for _ in range(3):
        await bot.send(group)
    await expect(visitor.messages).to_have_count(3)
    await expect(visitor.messages.locator(".sender:visible, .avatar:visible")).to_have_count(2)


async def test_a_long_quote_is_folded_until_it_is_tapped(visitor, bot, group):
    await bot.send(group, "<blockquote expandable>1\n2\n3\n4\n5</blockquote>")
    quote = visitor.messages.locator(".expandable_blockquote")
    folded = (await quote.bounding_box())["height"]
    await expect(quote).to_contain_class("long")
    await quote.click()
    assert (await quote.bounding_box())["height"] > folded


async def test_a_short_quote_has_no_arrow(visitor, bot, group):
    for lines in ("1\n2\n3", "1\n2\n3\n4"):
        await bot.send(group, f"<blockquote expandable>{lines}</blockquote>")
    await expect(visitor.messages.locator(".long")).to_have_text(["1 2 3 4"])


async def test_commands_are_sent_from_a_text_and_from_the_menu(telegram, visitor, bot, group):
    await bot.call("setMyCommands", commands=[{"command": "rules", "description": "How to play"}])
    await bot.send(group, "See /help")
    await visitor.page.get_by_role("link", name="/help").click()
    assert (await next_update(telegram, bot))["message"]["text"] == "/help"
    await visitor.page.click("#menu-button")
    await visitor.page.get_by_text("How to play").click()
    assert (await next_update(telegram, bot))["message"]["text"] == "/rules"


async def test_a_start_link_opens_the_private_chat(telegram, visitor, bot, group):
    link = {"text": "Learn", "url": f"https://t.me/{telegram.username}?start=learn"}
    await bot.send(group, reply_markup=keyboard([link]))
    await visitor.become("Misha")
    await visitor.button("Learn").click()
    message = (await next_update(telegram, bot))["message"]
    assert message["text"] == "/start learn"
    assert (message["chat"]["type"], message["from"]["first_name"]) == ("private", "Misha")
    await expect(visitor.messages).to_contain_text(["/start learn"])


async def test_an_answers_link_opens_the_tappers_chat_unless_it_has_a_text(
    telegram, visitor, bot, group
):
    link = f"t.me/{telegram.username}?start=daily"
    await bot.send(group, reply_markup=keyboard(["Order"]))
    for tapper, text in [("Granny", "Not now"), ("Misha", "")]:
        await visitor.become(tapper)
        await visitor.button("Order").click()
        tap = (await next_update(telegram, bot))["callback_query"]["id"]
        await visitor.become("Anna")
        await bot.call("answerCallbackQuery", callback_query_id=tap, text=text, url=link)
        await expect(visitor.toast).to_have_text(text)
    message = (await next_update(telegram, bot))["message"]
    assert (message["chat"]["first_name"], message["text"]) == ("Misha", "/start daily")
    await expect(visitor.me).to_have_text("Misha")


async def test_a_link_in_a_text_opens_the_private_chat(telegram, visitor, bot, group):
    await bot.send(group, f'<a href="https://t.me/{telegram.username}?start=daily">Order</a>')
    await visitor.page.get_by_role("link", name="Order").click()
    await expect(visitor.messages).to_contain_text(["/start daily"])


async def test_a_share_goes_to_a_chat_of_the_demo_with_a_link_that_works(
    telegram, visitor, bot, families, group
):
    link = links.daily(telegram.username)
    share = {"text": "Share", "url": links.share(link, "4 + 4 & <b>")}
    await bot.send(group, reply_markup=keyboard([share]))
    await visitor.become("Granny")
    await visitor.button("Share").click()
    chats = visitor.page.locator("#picker-chats button")
    await expect(chats).to_have_text(["🏡Example family"])  # She is not in the chat of two.
    await chats.click()
    await visitor.page.get_by_role("link", name=link).click()
    await expect(visitor.messages).to_contain_text(["/start daily"])
    shared = group.messages[-1]
    assert (shared.sender, shared.text) == (families[0].people[1], f"{link}\n4 + 4 & <b>")
    assert visitor.page.context.pages == [visitor.page]


@pytest.mark.parametrize(("zone", "hour"), [("Europe/Moscow", "03:00"), ("Asia/Kolkata", "05:30")])
async def test_a_time_is_shown_in_the_readers_zone(browser, url, bot, group, zone, hour):
    await bot.send(group, 'At <tg-time unix="1780272000" format="t">00:00 UTC</tg-time>!')
    async with visit(browser, url, timezone_id=zone) as visitor:
        await visitor.open_chat("group")
        await expect(visitor.messages).to_contain_text([f"At {hour}!"])


async def test_each_day_is_named_above_its_messages(browser, url, telegram, bot, group):
    telegram.set_time(datetime(2026, 6, 1, 12, tzinfo=UTC).timestamp())
    await bot.send(group, "Early")
    async with visit(browser, url, timezone_id="UTC") as visitor:
        await visitor.open_chat("group")
        shown = visitor.page.locator("#messages > *")
        await visitor.next_day()
        await expect(shown).to_contain_text(["Monday, June 1", "Early", "Tuesday, June 2"])
        await visitor.next_day()
        for text in ("Late", "Later"):
            await bot.send(group, text)
        await expect(shown).to_contain_text(["Monday", "Early", "Wednesday", "Late", "Later"])
        await expect(shown).to_have_count(5)
        await expect(visitor.page.locator("#today")).to_have_text("Wednesday, June 3")


async def test_a_forced_reply_waits_for_the_person_asked(telegram, visitor, bot, families, group):
    markup = {"force_reply": True, "selective": True, "input_field_placeholder": "Name"}
    question = await bot.send(group, mention(families[0].people[1]), reply_markup=markup)
    await expect(visitor.messages).to_have_count(1)
    await expect(visitor.page.locator("#reply-bar")).to_be_hidden()
    await visitor.become("Granny")
    await expect(visitor.focused).to_have_attribute("placeholder", "Name")
    await visitor.say("Grandpa")
    reply = (await next_update(telegram, bot))["message"]
    assert reply["reply_to_message"]["message_id"] == question.id
    await expect(visitor.page.locator("#reply-bar")).to_be_hidden()


async def test_a_photo_is_shown_and_a_document_can_be_saved(visitor, bot, group):
    await bot.call("sendPhoto", chat_id=group.id, photo=png(400, 300), caption="Chart")
    await bot.call("sendDocument", chat_id=group.id, document=Upload("games.jsonl", b"{}"))
    await expect(visitor.messages.locator("img")).to_have_js_property("naturalWidth", 400)
    assert (await visitor.messages.locator("img").bounding_box())["width"] == 288
    async with visitor.page.expect_download() as saving:
        await visitor.page.get_by_text("games.jsonl").click()
    assert (await (await saving.value).path()).read_bytes() == b"{}"


async def test_the_page_follows_the_turn_unless_told_not_to(visitor, bot, families, group):
    _, granny, misha = families[0].people
    await bot.send(group, mention(granny), reply_markup=keyboard(["First"]))
    await expect(visitor.me).to_have_text("Granny")
    await visitor.page.uncheck("#follow")
    await bot.send(group, mention(misha), reply_markup=keyboard(["Second"]))
    await expect(visitor.button("Second")).to_be_visible()
    await expect(visitor.me).to_have_text("Granny")
    await visitor.page.check("#follow")
    await expect(visitor.me).to_have_text("Misha")


async def test_a_reload_keeps_the_chat_and_the_person(visitor, bot, families, group):
    await bot.send(group, mention(families[0].people[1]), reply_markup=keyboard(["Roll"]))
    await expect(visitor.me).to_have_text("Granny")
    await visitor.become("Misha")
    await visitor.page.reload()
    await expect(visitor.button("Roll")).to_be_visible()
    await expect(visitor.me).to_have_text("Misha")


async def test_the_focus_outlives_an_edit_and_moves_on_to_the_next_board(visitor, bot, group):
    await bot.send(group, reply_markup=keyboard(["older"]))
    board = await bot.send(group, reply_markup=keyboard(["a", "b"], ["c", "d"]))
    where = {"chat_id": group.id, "message_id": board.id}
    await visitor.button("a").focus()
    await visitor.page.keyboard.press("ArrowDown")
    await visitor.page.keyboard.press("ArrowRight")
    await bot.call("editMessageReplyMarkup", **where, reply_markup=keyboard(["e"], ["f", "g"]))
    await expect(visitor.focused).to_have_text("g")
    await bot.call("editMessageReplyMarkup", **where)
    await expect(visitor.focused).to_have_id("messages")
    await bot.send(group, reply_markup=keyboard(["next"]))
    await expect(visitor.focused).to_have_text("next")


async def test_the_language_switch_brings_the_other_family_and_outlives_a_reload(visitor):
    await visitor.page.get_by_label("Language").select_option(label="Русский")
    await expect(visitor.me).to_have_text("Аня")
    await visitor.page.reload()
    await expect(visitor.page).to_have_title("Пицца-марафон")
    await expect(visitor.me).to_have_text("Аня")


@pytest.mark.parametrize(
    ("option", "locale", "language", "title"),
    [
        (None, "ru-RU", "ru", "Пицца-марафон"),
        (None, "pt-PT", "pt-br", "Maratona de Pizza"),
        (None, "nl-NL", "en", "Pizza Marathon"),
        ("pt-BR", "ru-RU", "pt-br", "Maratona de Pizza"),
        ("tlh", "ru-RU", "tlh", "Pizza Marathon"),
    ],
)
async def test_the_language_is_the_options_or_else_the_browsers(
    browser, telegram, families, option, locale, language, title
):
    async with (
        serve_page(telegram, families, language=option) as url,
        visit(browser, url, locale=locale) as visitor,
    ):
        await expect(visitor.page.locator("#languages")).to_have_value(language)
        await expect(visitor.page).to_have_title(title)
