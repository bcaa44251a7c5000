"""The system's Chromium, so that nothing has to be downloaded."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")


@asynccontextmanager
async def launch():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if path is None:
        raise RuntimeError("No Chromium on PATH: install it, or put its path in CHROMIUM.")
    async with async_playwright() as playwright:
        # Hinting would round the letters' widths, which a phone does not do.
        arguments = ["--font-render-hinting=none", "--disable-lcd-text"]
        yield await playwright.chromium.launch(executable_path=path, args=arguments)
