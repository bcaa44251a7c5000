"""Play every scene, or those named on the command line."""

import asyncio
import sys

from tests.browser.chromium import launch
from tests.browser.pictures.scenes import SCENES
from tests.browser.pictures.studio import FOLDER, open_studio


async def play(names):
    async with launch() as browser:
        for scene, language in SCENES:
            if not names or scene.__name__ in names:
                async with open_studio(browser, language) as studio:
                    await scene(studio)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    asyncio.run(play(sys.argv[1:]))
    for picture in sorted(FOLDER.iterdir()):
        print(f"{picture.name}: {picture.stat().st_size // 1024} KB")
