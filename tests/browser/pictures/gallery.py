"""A tour of the screens, on one sheet. Its dice are the seed's, so that the review works."""

from playwright.async_api import expect

from tests.browser import signs
from tests.browser.pictures.orders import play_order
from tests.browser.signs import usual_choice
from tests.stage.orders import rolls_of, taps_of


async def gallery(studio):
    parts = (_lobby, _turns, _ending, _commands, _private_chat, _chat_of_two, _order_of_the_day)
    for part in parts:
        await part(studio, studio.visitor)
    studio.save_gallery("gallery.png")


async def _lobby(studio, visitor):
    for sign in (signs.EQUAL_TURNS, signs.SETTINGS, signs.SEATS):
        await visitor.tap(sign)
        await studio.exhibit()


async def _turns(studio, visitor):
    await visitor.tap(signs.START)
    await visitor.labels()
    await studio.exhibit()
    await visitor.tap(signs.PICKER)
    await studio.exhibit()
    await visitor.tap(signs.BACK)
    await visitor.play_until(signs.STOP)
    await studio.exhibit()
    await _exhibit_alert(studio, visitor.button(signs.HINT))
    # Whoever never stops goes bust before long.
    mover = await visitor.me.text_content()
    while await visitor.me.text_content() == mover:
        await visitor.tap()
        await visitor.labels()
    await studio.exhibit()


async def _ending(studio, visitor):
    while signs.LAST_ROUND not in await visitor.with_buttons.text_content():
        await visitor.tap(usual_choice(await visitor.labels()))
        await visitor.labels()
    await studio.exhibit()
    await visitor.play_until(signs.REMATCH)
    await _photo_in(visitor.messages.last)
    await studio.exhibit()
    await visitor.button(signs.REVIEW).click()
    await expect(visitor.messages.last).not_to_contain_text(signs.REMATCH)
    await _photo_in(visitor.messages.last)
    await studio.exhibit()
    await _exhibit_alert(studio, visitor.button())


async def _commands(studio, visitor):
    for command in ("/top", "/stats"):
        await _ask(visitor, command)
        await studio.exhibit()
    await _ask(visitor, "/rules")
    await _photo_in(visitor.messages.last)
    await studio.exhibit()


async def _private_chat(studio, visitor):
    await visitor.open_chat("private")
    await visitor.tap(signs.START)
    await visitor.play_until(signs.STOP)
    await studio.exhibit()
    await visitor.become(studio.family.people[1].name)
    await _ask(visitor, "/start")
    await _photo_in(visitor.messages.last)
    await studio.exhibit()
    await visitor.button(signs.LEARN).click()
    await visitor.button(signs.ROLL).wait_for()
    await studio.exhibit()


async def _chat_of_two(studio, visitor):
    await visitor.call_the_bot()
    await studio.exhibit()
    await visitor.seat_both(studio.family)
    await visitor.tap(signs.START)
    await visitor.play_until(signs.STOP)
    await studio.exhibit()


async def _order_of_the_day(studio, visitor):
    await visitor.open_chat("group")
    await _ask(visitor, "/daily")
    first, second, last = studio.family.people
    await play_order(studio, first, (3, 0, 4))
    await play_order(studio, second, (4, 3))
    studio.start_script_over(*rolls_of(3, 4).split())
    await visitor.take_the_order(last.name)
    await visitor.tap(signs.BAKE)
    await studio.exhibit()
    for sign in (signs.STOP, *taps_of(4)):
        await visitor.tap(sign)
    await _photo_in(visitor.messages.last)
    await studio.exhibit()
    await visitor.open_chat("group")
    await expect(visitor.with_buttons).to_contain_text(f"{last.name}:")
    await studio.exhibit()


async def _exhibit_alert(studio, button):
    await button.click()
    await studio.visitor.page.get_by_role("dialog").wait_for()
    await studio.exhibit()
    await studio.visitor.page.keyboard.press("Escape")


async def _photo_in(message):
    await expect(message.locator("img")).not_to_have_js_property("naturalWidth", 0)


async def _ask(visitor, command):
    before = await visitor.messages.count()
    await visitor.say(command)
    await expect(visitor.messages).to_have_count(before + 2)
