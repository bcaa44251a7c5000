"""What is pictured. A scene gets a fresh family at its lobby; list a new one in `SCENES`."""

from tests.browser import signs
from tests.browser.pictures.gallery import gallery

# By the top button: keep cheese, bake it, bake mushrooms, and then the third pizza is there.
_THREE_PIZZAS = ("MCCSSTP*", "MCSTP", "MMMMSTP", "SSSTP*")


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


SCENES = [(board, "en"), (board, "ru"), (turn, "en"), (gallery, "en"), (gallery, "ru")]
