"""The order of the day on the page, against the real bot."""

from datetime import UTC, datetime

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.demo.stage import open_stage
from tests.browser import signs
from tests.browser.visitor import visit

pytestmark = pytest.mark.asyncio(loop_scope="session")

SUNDAY = datetime(2026, 6, 7, 12, tzinfo=UTC).timestamp()


@pytest_asyncio.fixture(loop_scope="session")
async def visitor(browser):
    async with (
        open_stage(
            language="en", calls_per_minute=0, seed=lambda: bytes(32), starts_at=SUNDAY
        ) as stage,
        visit(browser, stage.url, timezone_id="Europe/Moscow") as visitor,
    ):
        await visitor.open_chat("group")
        yield visitor


async def test_an_order_is_played_from_the_scoreboard_and_the_next_day_has_another(visitor):
    await visitor.say("/daily")
    await visitor.take_the_order("Granny")
    await expect(visitor.me).to_have_text("Granny")
    await expect(visitor.with_buttons).to_contain_text("11 🍕")
    await visitor.play_until(signs.SHARE)
    await expect(visitor.with_buttons).to_contain_text("03:00")
    await visitor.open_chat("group")
    await expect(visitor.with_buttons).to_contain_text(f"{signs.STAR} Granny:")

    await visitor.next_day()
    await visitor.take_the_order("Granny")
    await expect(visitor.page.locator(".day").last).to_have_text("Monday, June 8")
    await expect(visitor.with_buttons).to_contain_text("7 🍕")
    await visitor.open_chat("group")
    await expect(visitor.with_buttons).to_contain_text("Monday's order")
    await expect(visitor.with_buttons).to_contain_text("Last week: Granny")


async def test_the_rules_lead_a_newcomer_to_the_tutorial_in_private(visitor):
    await visitor.become("Misha")
    await visitor.say("/rules")
    await visitor.button(signs.LEARN).click()
    await expect(visitor.messages.first).to_contain_text("/start tutorial")
    await expect(visitor.button(signs.ROLL)).to_be_visible()
    await expect(visitor.me).to_have_text("Misha")
