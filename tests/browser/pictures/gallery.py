"""A tour of the screens, on one sheet. Its dice are the seed's, so that the review works."""

import re

from playwright.async_api import expect

from tests.browser import signs
from tests.browser.signs import cautious_choice


async def gallery(studio):
    for part in (_lobby, _turns, _ending, _commands, _private_chat):
        await part(studio, studio.visitor)
    studio.save_gallery("gallery.png")


async def _lobby(studio, visitor):
    await studio.exhibit()
    for page in signs.LOBBY_PAGES:
        await visitor.tap(page)
        await studio.exhibit()
        await visitor.tap(signs.BACK)


async def _turns(studio, visitor):
    await visitor.tap(signs.START)
    await studio.exhibit()
    await visitor.tap(signs.PICKER)
    await studio.exhibit()
    await visitor.tap(signs.BACK)
    while signs.STOP not in (choice := cautious_choice(await visitor.labels())):
        await visitor.tap(choice)
    await studio.exhibit()
    # Whoever never stops goes bust before long.
    mover = await visitor.me.text_content()
    while await visitor.me.text_content() == mover:
        await visitor.tap(
            cautious_choice([x for x in await visitor.labels() if signs.STOP not in x])
        )
    await visitor.messages.nth(-2).evaluate("result => result.scrollIntoView()")
    await studio.exhibit()


async def _ending(studio, visitor):
    while signs.REMATCH not in (choice := _going_for_three(await visitor.labels())):
        await visitor.tap(choice)
    await studio.exhibit()
    await visitor.button(signs.REVIEW).click()
    await expect(visitor.messages.locator("img")).not_to_have_js_property("naturalWidth", 0)
    await studio.exhibit()
    await visitor.button().click()
    await visitor.page.get_by_role("dialog").wait_for()
    await studio.exhibit()
    await visitor.page.keyboard.press("Escape")


async def _commands(studio, visitor):
    for command in ("/top", "/stats", "/record", "/rules", "/help"):
        await _ask(visitor, command)
        await studio.exhibit()


async def _private_chat(studio, visitor):
    await visitor.open_chat("private")
    await visitor.tap(signs.START)
    while signs.STOP not in (choice := cautious_choice(await visitor.labels())):
        await visitor.tap(choice)
    await visitor.tap(choice)
    await visitor.labels()
    await visitor.messages.nth(-2).evaluate("result => result.scrollIntoView()")
    await studio.exhibit()
    for command in ("/newgame", "/start"):
        await _ask(visitor, command)
    await studio.exhibit()
    await visitor.button("🎓").click()
    await visitor.button(signs.BAKE).or_(visitor.button(signs.ROLL)).first.wait_for()
    await studio.exhibit()


def _going_for_three(labels):
    early = re.compile(r"✋ \w+ [12] \w+")  # a stop that ends the game has more words
    return cautious_choice([label for label in labels if not early.fullmatch(label)])


async def _ask(visitor, command):
    before = await visitor.messages.count()
    await visitor.say(command)
    await expect(visitor.messages).to_have_count(before + 2)
