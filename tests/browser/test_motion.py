"""A new board takes the old one's place. Slides are stepped through by hand, and never timed."""

import asyncio
from itertools import pairwise

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.bot.demo.standin.client import keyboard, png

pytestmark = pytest.mark.asyncio(loop_scope="session")

_HOLD_SLIDES = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        animation.pause();
        return animation;
    };
}"""
_TOPS_ON_THE_WAY = """async (node) => {
    const tops = [];
    for (let step = 0; step <= 20; step++) {
        for (const each of document.getAnimations()) {
            each.currentTime = (each.effect.getTiming().duration * step) / 20;
            if (step === 20) each.finish();
        }
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        tops.push(node.getBoundingClientRect().top);
    }
    return tops;
}"""


@pytest_asyncio.fixture(loop_scope="session")
async def board(visitor, bot, families, group):
    """It has the focus, under more talk than the screen holds."""
    await bot.send(group, "An older ending", reply_markup=keyboard(["Again"]))
    for _ in range(15):
        group.say(families[0].people[1], "Talk")
    board = await bot.send(group, "1\n2\n3", reply_markup=keyboard(["Stop"]))
    await visitor.button("Stop").focus()
    await visitor.page.emulate_media(reduced_motion="no-preference")
    await visitor.page.evaluate(_HOLD_SLIDES)
    return board


async def test_the_talk_above_a_swap_moves_one_way_in_small_steps(visitor, bot, group, board):
    talk = visitor.messages.filter(has_text="Talk").last
    before = (await talk.bounding_box())["y"]
    new = await bot.send(group, "\n".join("12345678"), reply_markup=keyboard(["Roll"]))
    await bot.call("deleteMessage", chat_id=group.id, message_id=board.id)
    await expect(visitor.focused).to_have_text("Roll")
    tops = [before, *await talk.evaluate(_TOPS_ON_THE_WAY)]
    assert before - tops[-1] == pytest.approx(5 * 22, abs=1)
    assert all(-1 <= above - below < 20 for above, below in pairwise(tops)), tops
    await expect(visitor.page.locator(f'[data-id="{board.id}"]')).to_have_count(0)
    await expect(visitor.page.locator(f'[data-id="{new.id}"]')).to_be_in_viewport(ratio=1)


async def test_an_ending_has_room_for_its_picture_before_that_loads(visitor, bot, group, board):
    held = asyncio.Queue()
    await visitor.page.route("**/files/**", held.put)
    caption = "🏁 <b>Anna</b>\n<blockquote expandable>1\n2\n3\n4</blockquote>"
    ending = {"caption": caption, "parse_mode": "HTML", "reply_markup": keyboard(["Rematch"])}
    async with visitor.page.expect_request("**/files/**"):
        await bot.call("sendPhoto", chat_id=group.id, photo=png(870, 290), **ending)
    await bot.call("deleteMessage", chat_id=group.id, message_id=board.id)
    await expect(visitor.focused).to_have_text("Rematch")
    await expect(visitor.with_buttons.locator(".long")).to_have_count(1)
    picture = visitor.with_buttons.locator("img")
    assert (await picture.bounding_box())["height"] == 96
    await (await held.get()).continue_()
    await expect(picture).to_have_js_property("naturalWidth", 870)
    assert (await picture.bounding_box())["height"] == 96


async def test_an_older_ending_does_not_get_the_focus_of_a_deleted_board(
    visitor, bot, group, board
):
    await bot.send(group, "Called off")
    await bot.call("deleteMessage", chat_id=group.id, message_id=board.id)
    await expect(visitor.focused).to_have_id("messages")


async def test_the_focus_goes_back_to_the_board_from_a_deleted_question(visitor, bot, group, board):
    question = await bot.send(group, "Sure?", reply_markup=keyboard(["No"]))
    await visitor.button("No").focus()
    await bot.call("deleteMessage", chat_id=group.id, message_id=question.id)
    await expect(visitor.focused).to_have_text("Stop")
