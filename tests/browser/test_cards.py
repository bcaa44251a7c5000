"""Inline mode on the page, with the test in the bot's place."""

from datetime import UTC, datetime

import pytest
from playwright.async_api import expect

from bot.demo.cast import gather_families
from bot.demo.server import serve_page
from tests.bot.demo.standin.client import keyboard
from tests.browser.test_page import next_update
from tests.browser.visitor import visit

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def offer(bot, query, title="Play <b>now</b>", **fields):
    card = {
        "type": "article",
        "id": "card",
        "title": title,
        "description": "A game for two",
        "input_message_content": {"message_text": "Who plays?"},
        "reply_markup": keyboard(["Join"]),
    }
    await bot.call("answerInlineQuery", inline_query_id=query["id"], results=[card], **fields)


async def next_query(telegram, bot):
    return (await next_update(telegram, bot))["inline_query"]


async def test_a_card_is_offered_sent_tapped_and_edited(telegram, visitor, bot, families):
    page, pair = visitor.page, families[0].pair
    await visitor.open_chat("pair")
    await expect(page.locator("#people button")).to_have_text(["Anna", "Misha"])
    await page.fill("#text", "@pi")
    await page.locator("#menu").get_by_text(telegram.username).click()
    await offer(bot, await next_query(telegram, bot))
    await page.get_by_text("Play <b>now</b>").click()
    await expect(page.locator(".own .via")).to_have_text(f"via @{telegram.username}")
    await expect(page.locator("#text")).to_be_empty()

    await visitor.become("Misha")
    await expect(page.locator("#chat-title")).to_have_text("Anna")
    await visitor.button("Join").click()
    tap = (await next_update(telegram, bot))["callback_query"]
    card = {"inline_message_id": pair.messages[0].inline_id}
    assert tap["from"]["first_name"] == "Misha"
    assert card.items() <= tap.items()
    board = "Anna 0 · Misha 0\n\n👉 Anna rolls:\nMisha is next"
    await bot.call("editMessageText", **card, text=board, reply_markup=keyboard(["Roll"]))
    await expect(visitor.me).to_have_text("Anna")
    await expect(visitor.focused).to_have_text("Roll")


async def test_an_empty_chat_of_two_types_the_name_and_enter_sends_the_card(telegram, visitor, bot):
    await visitor.open_chat("pair")
    await visitor.page.get_by_role("button", name=telegram.username).click()
    button = {"text": "Learn first", "start_parameter": "welcome"}
    await offer(bot, await next_query(telegram, bot), button=button)
    await visitor.page.get_by_text("A game for two").wait_for()
    await visitor.page.keyboard.press("Enter")
    await expect(visitor.messages).to_contain_text(["Who plays?"])


async def test_the_button_above_the_cards_opens_the_private_chat(telegram, visitor, bot):
    await visitor.page.fill("#text", f"@{telegram.username} ")
    button = {"text": "Learn first", "start_parameter": "welcome"}
    await offer(bot, await next_query(telegram, bot), button=button)
    await visitor.page.get_by_role("button", name="Learn first").click()
    message = (await next_update(telegram, bot))["message"]
    assert (message["chat"]["type"], message["text"]) == ("private", "/start welcome")
    await expect(visitor.page.locator("#text")).to_be_empty()


async def test_a_late_offer_does_not_replace_a_newer_one(telegram, visitor, bot):
    queries = []
    for text in ("old", "new"):
        await visitor.page.fill("#text", f"@{telegram.username} {text}")
        queries.append(await next_query(telegram, bot))
    for query in reversed(queries):
        async with visitor.page.expect_request_finished(lambda request: "/ask" in request.url):
            await offer(bot, query, query["query"])
    await expect(visitor.page.locator(".card b")).to_have_text(["new"])


@pytest.mark.parametrize(
    ("kinds", "listed"), [(["user"], ["Anna"]), (["user", "group"], ["Anna", "Example family"])]
)
async def test_a_button_opens_the_picker_of_chats(telegram, visitor, bot, group, kinds, listed):
    choice = {"query": "go", **{f"allow_{kind}_chats": True for kind in kinds}}
    share = {"text": "Share", "switch_inline_query_chosen_chat": choice}
    await bot.send(group, reply_markup=keyboard([share]))
    await visitor.become("Misha")
    await visitor.button("Share").click()
    chats = visitor.page.locator("#picker-chats button")
    await expect(chats).to_have_count(len(listed))
    await expect(chats).to_contain_text(listed)
    await chats.first.click()
    query = await next_query(telegram, bot)
    assert (query["from"]["first_name"], query["chat_type"]) == ("Misha", "private")
    await expect(visitor.focused).to_have_value(f"@{telegram.username} go")


async def test_the_bars_at_the_top_fit_in_every_language(browser, telegram):
    families = gather_families(telegram)
    lines = """(tabs) => tabs.map((tab) => {
        const text = document.createRange();
        text.selectNodeContents(tab);
        return text.getClientRects().length;
    })"""
    cut = """(nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth)
        .map((node) => node.textContent)"""
    telegram.set_time(datetime(2026, 9, 28, 12, tzinfo=UTC).timestamp())  # It is long to write.
    async with serve_page(telegram, families) as url, visit(browser, url) as visitor:
        for family in families:
            await visitor.page.select_option("#languages", family.language)
            assert await visitor.page.locator("#chats button").evaluate_all(lines) == [1, 1, 1]
            for kind in ("private", "group"):
                await visitor.open_chat(kind)
                assert await visitor.page.locator(".titles > *").evaluate_all(cut) == []
