"""The drawings in docs/pictures/, rendered into the files that the bot sends."""

from pathlib import Path

from bot import screens
from tests.browser.pictures.studio import FOLDER

SHIPPED = Path(screens.__file__).with_name("pictures")
# The card has three pixels to a point of a phone's bubble. Telegram shows a profile at 640.
_SIDES = {"rules": 870, "profile": 640}


async def art(browser):
    for name, side in _SIDES.items():
        async with await browser.new_page(viewport={"width": side, "height": side}) as page:
            await page.goto((FOLDER / f"{name}.svg").as_uri())
            await page.screenshot(path=SHIPPED / f"{name}.jpg", quality=80)
