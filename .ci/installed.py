"""Run by .ci/wheel in the wheel's environment: is everything there, and does the bot talk?"""

import asyncio
import os
import re
import sys
import sysconfig
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from bot.demo.standin import StandIn


def check_files(source: Path) -> None:
    installed = Path(sysconfig.get_path("purelib"))
    for package in ("bot", "rules", "storage"):
        for file in (source / package).rglob("*.*"):
            if "__pycache__" not in file.parts:
                assert (installed / file.relative_to(source)).exists(), f"{file} is not packaged"


@asynccontextmanager
async def started(command: str, **settings: str) -> AsyncIterator[asyncio.StreamReader]:
    program = Path(sys.executable).with_name("pizza-marathon")
    environment = {"PATH": os.defpath, **settings}
    process = await asyncio.create_subprocess_exec(program, command, env=environment, stdout=PIPE)
    assert process.stdout
    try:
        yield process.stdout
    finally:
        if process.returncode is None:
            process.terminate()
        status = await process.wait()
    assert status == 0, f"{command} ended with {status}"


async def check_the_bot_speaks_russian() -> None:
    async with (
        StandIn() as telegram,
        started("run", TELEGRAM_BOT_TOKEN=telegram.token, TELEGRAM_API_URL=telegram.url),
    ):
        answered = asyncio.Event()
        anna = telegram.person("Anna", language="ru")
        chat = telegram.private(anna)
        chat.say(anna, "/rules")
        telegram.watch(lambda _: answered.set() if len(chat.messages) > 1 else None)
        await answered.wait()
        assert re.search("[а-я]{5}", chat.messages[-1].text), chat.messages[-1].text


async def check_the_demo_has_its_page() -> None:
    async with started("demo") as output, aiohttp.ClientSession() as session:
        await output.readuntil(b"http://")
        address = "http://" + (await output.readline()).decode().strip()
        async with session.get(address, raise_for_status=True) as page:
            assert "<html" in await page.text()


check_files(Path(sys.argv[1]))
asyncio.run(asyncio.wait_for(check_the_bot_speaks_russian(), 60))
asyncio.run(asyncio.wait_for(check_the_demo_has_its_page(), 60))
print("The wheel has all its files, and both the bot and the demo start from it.")
