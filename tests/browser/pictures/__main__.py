"""Make every picture, or those named on the command line."""

import argparse
import asyncio

from tests.browser.chromium import launch
from tests.browser.pictures.art import SHIPPED, art
from tests.browser.pictures.scenes import SCENES
from tests.browser.pictures.studio import FOLDER, open_studio

NAMES = list(dict.fromkeys(["art", *(scene.__name__ for scene, _ in SCENES)]))


async def make(names):
    async with launch() as browser:
        # The art comes first, since the bot sends it in the scenes.
        if "art" in names:
            await art(browser)
        for scene, language in SCENES:
            if scene.__name__ in names:
                async with open_studio(browser, language) as studio:
                    await scene(studio)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m tests.browser.pictures", description=__doc__)
    parser.add_argument("names", nargs="*", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"no picture is named {unknown[0]}; choose from {', '.join(NAMES)}")
    asyncio.run(make(names))
    for picture in sorted([*SHIPPED.glob("*.jpg"), *FOLDER.iterdir()]):
        print(f"{picture.name}: {picture.stat().st_size // 1024} KB")
