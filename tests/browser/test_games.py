"""Whole games on the page, against the real bot."""

import pytest
import pytest_asyncio
from playwright.async_api import expect

from bot.demo.stage import open_stage
from tests.browser import signs
from tests.browser.signs import usual_choice
from tests.browser.visitor import visit

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOSTILE_NAMES = ['<img src=x onerror="alert(1)">', "</b>&amp;<script>alert(2)</script>", "Ш" * 64]


@pytest_asyncio.fixture(loop_scope="session")
async def stage():
    async with open_stage(calls_per_minute=0, seed=lambda: bytes(32)) as stage:
        yield stage


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_one_visitor_plays_for_the_whole_family_and_no_label_is_cut(browser, stage, language):
    async with visit(browser, f"{stage.url}?language={language}") as visitor:
        await visitor.open_chat("group")
        for sign in (
            signs.EQUAL_TURNS,
            signs.SETTINGS,
            *[signs.FEWER] * 3,
            signs.SEATS,
            signs.BACK,
        ):
            await visitor.tap(sign)
            assert await visitor.cut_labels() == []
        played_as, taps = set(), 0
        while signs.REMATCH not in (choice := usual_choice(labels := await visitor.labels())):
            assert await visitor.cut_labels() == []
            played_as.add(await visitor.me.text_content())
            if (taps := taps + 1) % 7 == 0 and any(signs.PICKER in label for label in labels):
                await visitor.tap(signs.PICKER)
                assert await visitor.cut_labels() == []
                await visitor.tap(signs.BACK)
            await visitor.tap(choice)
        await expect(visitor.with_buttons).to_contain_text("🏁")
        await expect(visitor.page.locator(".keyboard")).to_have_count(1)
        assert await visitor.cut_labels() == []
        assert played_as == {person.name for person in stage.families[language].people}


async def test_two_people_play_a_whole_game_in_one_card(browser, stage):
    family = stage.families["ru"]
    async with visit(browser, f"{stage.url}?language=ru") as visitor:
        await visitor.call_the_bot()
        await visitor.seat_both(family)
        played_as = set()
        while signs.REMATCH not in (choice := usual_choice(await visitor.labels())):
            assert await visitor.cut_labels() == []
            played_as.add(await visitor.me.text_content())
            await visitor.tap(choice)
        await expect(visitor.messages).to_have_count(1)
        await expect(visitor.messages).to_contain_text("🏁")
        assert played_as == {person.name for person in family.pair.members}


async def test_a_game_starts_in_every_language(browser, stage):
    async with visit(browser, stage.url) as visitor:
        await visitor.open_chat("group")
        for language, family in stage.families.items():
            await visitor.page.select_option("#languages", language)
            await expect(visitor.page.locator("#chat-title")).to_have_text(family.group.title)
            assert await visitor.cut_labels() == []
            await visitor.tap(signs.START)
            assert await visitor.labels() == [key.text for key in family.group.messages[-1].buttons]
            assert await visitor.cut_labels() == []


async def test_a_game_against_the_computer_needs_only_the_keyboard(browser, stage):
    async with visit(browser, stage.url) as visitor:
        keys = visitor.page.keyboard
        await keys.press("Tab")
        await keys.press("Enter")
        while signs.REMATCH not in (choice := usual_choice(labels := await visitor.labels())):
            here = labels.index(await visitor.focused.text_content())
            steps = labels.index(choice) - here
            for _ in range(abs(steps)):
                await keys.press("Tab" if steps > 0 else "Shift+Tab")
            async with visitor.redraw():
                await keys.press("Enter")
        await expect(visitor.focused).to_contain_text(signs.REMATCH)
        await visitor.button(signs.REVIEW).press("Enter")
        review = visitor.messages.last.filter(has_not_text=signs.REMATCH)
        await expect(review.locator("img")).not_to_have_js_property("naturalWidth", 0)


async def test_a_move_is_built_up_in_the_picker(browser, stage):
    async with visit(browser, f"{stage.url}?language=en") as visitor:
        await visitor.open_chat("group")
        for sign in (signs.START, signs.PICKER):
            await visitor.tap(sign)
        die = next(label for label in await visitor.labels() if signs.BAKE not in label)
        await visitor.page.get_by_role("button", name=die, exact=True).first.click()
        await expect(visitor.button(signs.TICKED)).to_contain_text(die)
        await visitor.tap(signs.ROLL)
        await expect(visitor.button(signs.PICKER)).to_be_visible()
        await expect(visitor.with_buttons).to_contain_text(f"Set aside: {die}")


async def test_an_onlooker_gets_a_toast_and_changes_nothing(browser, stage):
    family = stage.families["en"]
    async with visit(browser, f"{stage.url}?language=en") as visitor:
        await visitor.open_chat("group")
        await visitor.tap(signs.START)
        await visitor.button(signs.ROLL).wait_for()
        mover, board = await visitor.me.text_content(), family.group.messages[-1]
        await visitor.become(next(each.name for each in family.people if each.name != mover))
        await visitor.button(signs.ROLL).click()
        await expect(visitor.toast).to_contain_text(mover)
        assert board.edits == 0


async def test_any_name_is_shown_as_text(browser, stage):
    family = stage.families["en"]
    for person, name in zip(family.people, HOSTILE_NAMES, strict=True):
        person.name = name
        family.group.say(person, name)
    async with visit(browser, f"{stage.url}?language=en") as visitor:
        await visitor.open_chat("group")
        await visitor.button(signs.GUEST).click()
        await expect(visitor.page.locator("#reply-bar")).to_be_visible()
        await visitor.say("<b>Grandpa</b>")
        await expect(visitor.with_buttons).to_contain_text("<b>Grandpa</b>")
        await visitor.tap(signs.START)
        await visitor.button(signs.ROLL).wait_for()
        await expect(visitor.with_buttons).to_contain_text("<img src=x")
        await expect(visitor.page.locator("#people button")).to_have_text(HOSTILE_NAMES)
        await expect(visitor.page.locator("#phone :is(img, script, b)")).to_have_count(0)
        for box in ("html", "#messages"):
            assert await visitor.page.locator(box).evaluate("box => box.scrollWidth") == 360
