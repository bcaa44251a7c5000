"""The drawings in docs/pictures/, rendered into the files that the bot sends."""

from pathlib import Path

from bot import screens
from tests.browser.pictures.studio import FOLDER

SHIPPED = Path(screens.__file__).with_name("pictures")
# A card has three pixels to a point of a phone's bubble. Telegram shows a profile at 640.
_SIZES = {
    "rules": (870, 870),
    "profile": (640, 640),
    **dict.fromkeys(("winner", "tie", "oven", "order"), (870, 290)),
}


async def art(browser):
    for name, (width, height) in _SIZES.items():
        async with await browser.new_page(viewport={"width": width, "height": height}) as page:
            # One drawing may borrow from another, which a browser forbids between files.
            await page.route("**/*.svg", _serve)
            await page.goto(f"http://localhost/{name}.svg", wait_until="networkidle")
            await page.screenshot(path=SHIPPED / f"{name}.jpg", quality=80)


async def _serve(route):
    await route.fulfill(path=FOLDER / Path(route.request.url).name)
