"""What is pictured. A scene gets a fresh family at its lobby; list a new one in `SCENES`."""

from playwright.async_api import expect

from tests.browser import signs
from tests.browser.pictures.gallery import gallery
from tests.browser.pictures.orders import play_order

# By the top button: keep cheese, bake it, bake mushrooms, and then the third pizza is there.
_THREE_PIZZAS = ("MCCSSTP*", "MCSTP", "MMMMSTP", "SSSTP*")
# The pizzas of each turn, for each of the three people. A 0 is a bust.
_MONDAY_TO_WEDNESDAY = (
    ((4, 3), (3, 4), (3, 2, 2)),
    ((4, 4, 2), (3, 3, 2, 2), (0, 0, 0)),
    ((2, 2, 2, 1), (2, 3, 2), (3, 2, 2)),
)


async def board(studio):
    await _reach_the_second_round(studio)
    for _ in _THREE_PIZZAS[1:]:
        await studio.visitor.tap(signs.ROLL)
    await studio.photograph("board.png")


async def turn(studio):
    await _reach_the_second_round(studio)
    await studio.hide_toast()
    await studio.film(2.5)
    for seconds in (2.5, 2.5, 4):
        await studio.film_tap(signs.ROLL, then=seconds)
    # Three tokens are on offer. The player goes on twice, and it pays.
    studio.will_roll("MPPPP", "TTTT")
    for seconds in (3.5, 2.5):
        await studio.film_tap(signs.ROLL, then=seconds)
    await studio.film_tap(then=3.5)
    studio.save_film("turn.gif")


async def daily(studio):
    """On Thursday, two of the family have played, and the third must choose."""
    visitor, (anna, granny, misha) = studio.visitor, studio.family.people
    await visitor.say("/daily")
    await visitor.button(signs.ORDER).wait_for()
    for message in studio.family.group.messages[:-1]:  # The lobby would draw the eye away.
        studio.family.group.delete(message)
    for day in _MONDAY_TO_WEDNESDAY:
        for person, turns in zip((anna, granny, misha), day, strict=True):
            await play_order(studio, person, turns)
        await visitor.next_day()
    await play_order(studio, granny, (4, 4))
    await play_order(studio, misha, (3, 3, 2))
    studio.start_script_over(*_THREE_PIZZAS)
    await visitor.take_the_order(anna.name)
    await visitor.play_until(signs.STOP)
    order = await studio.close_up(messages=1)
    await visitor.open_chat("group")
    await expect(visitor.with_buttons).to_contain_text(f"{misha.name}:")
    studio.save_row("daily.png", order, await studio.close_up(messages=1, height=order.height))


async def _reach_the_second_round(studio):
    """The host starts, all three take some tokens, and the host makes the next first roll."""
    visitor, host = studio.visitor, studio.family.people[0]
    for sign in (signs.SETTINGS, signs.SEATS):
        await visitor.tap(sign)
    while host.name not in await visitor.button(signs.STARTER).text_content():
        await visitor.tap(signs.STARTER)
    studio.will_roll("TTTTPPPP", "MMMMCCCC", "SSSSTP", "CCCCSSSS", *_THREE_PIZZAS)
    for sign in (signs.START, signs.STOP, signs.BAKE, signs.STOP, signs.STOP):
        await visitor.tap(sign)
        await visitor.labels()


SCENES = [
    (board, "en"),
    (board, "ru"),
    (turn, "en"),
    (daily, "en"),
    (daily, "ru"),
    (gallery, "en"),
    (gallery, "ru"),
]
