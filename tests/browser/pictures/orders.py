"""Orders that are played out of sight, so that a pictured scoreboard has results."""

from bot.demo.cast import answer_to
from tests.bot.demo.standin.client import eventually
from tests.browser import signs
from tests.stage.orders import rolls_of, taps_of


async def play_order(studio, person, turns):
    """Play from the scoreboard without the page, which would be slow for so many taps."""
    studio.start_script_over(*rolls_of(*turns).split())
    private = studio.telegram.private(person)
    await _tap(studio.telegram, studio.family.group, person, signs.ORDER)
    private.say(person, "/start daily")
    await _tap(studio.telegram, private, person, *taps_of(*turns))
    await eventually(lambda: any(signs.SHARE in each.text for each in private.messages[-1].buttons))
    await eventually(lambda: f"{person.name}:" in studio.family.group.messages[-1].text)


async def _tap(telegram, chat, person, *parts):
    """Tap a button for each part, each time waiting for the keyboard to change."""
    before = None
    for part in parts:

        def offered(part=part):
            return next(
                (each.data for each in chat.messages[-1].buttons if part in each.text), None
            )

        await eventually(lambda before=before: chat.messages[-1].rows != before and offered())
        before = chat.messages[-1].rows
        await answer_to(telegram, chat.tap(person, chat.messages[-1], offered()))
