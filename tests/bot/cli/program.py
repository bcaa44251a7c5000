"""The command as a process of its own, in an empty folder and with only the settings given."""

import asyncio
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.settings.values import NAMES

ROOT = Path(__file__).parents[3]
PATIENCE = 60  # only so that a hang fails; nothing here is timed


@dataclass
class Program:
    folder: Path
    api_url: str

    @asynccontextmanager
    async def started(self, *arguments, stdin=DEVNULL, stdout=PIPE, **settings):
        environment = {name: value for name, value in os.environ.items() if name not in NAMES}
        environment |= {"PYTHONPATH": str(ROOT), "TELEGRAM_API_URL": self.api_url}
        environment |= {"LANGUAGE": "en"} | settings
        command = [sys.executable, "-m", "bot", *arguments]
        process = await asyncio.create_subprocess_exec(
            *command, cwd=self.folder, env=environment, stdin=stdin, stdout=stdout, stderr=PIPE
        )
        try:
            async with asyncio.timeout(PATIENCE):
                yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()

    async def run(self, *arguments, **settings):
        """The exit status, standard output and standard error."""
        async with self.started(*arguments, **settings) as process:
            out, err = await process.communicate()
            return process.returncode, out.decode(), err.decode()


async def until(condition):
    async with asyncio.timeout(60):  # only so that a test fails instead of hanging
        while not condition():  # noqa: ASYNC110 - another process has no event to wait for
            await asyncio.sleep(0.002)
