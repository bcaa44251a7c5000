"""The program under measure, and what Linux knows of it."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from bot.settings.values import NAMES

ROOT = Path(__file__).parents[3]
BOT = ("-m", "bot", "run")
BARE = (str(Path(__file__).with_name("bare.py")),)
FLOOR = (str(Path(__file__).with_name("floor.py")),)
DATABASE = "games.db"
_PATIENCE = 60


class Process:
    def __init__(self, child, launched_at):
        self.child, self.launched_at = child, launched_at

    @property
    def cpu(self):
        """Seconds, user and system, of all its threads. The id is clock_getcpuclockid's."""
        return time.clock_gettime(~self.child.pid << 3 | 2)

    @property
    def megabytes(self):
        return self._field("status", "VmRSS") * 1024 / 1e6

    @property
    def peak_megabytes(self):
        return self._field("status", "VmHWM") * 1024 / 1e6

    @property
    def bytes_written(self):
        """To files, not to sockets."""
        return self._field("io", "write_bytes")

    def _field(self, file, name):
        lines = Path(f"/proc/{self.child.pid}/{file}").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{name}:"))


@asynccontextmanager
async def launched(arguments, folder, stdout=None, **settings):
    """It has only the settings given, and keeps its bytecode as an installed program does."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in {*NAMES, "PYTHONDONTWRITEBYTECODE"} and not name.lower().endswith("_proxy")
    }
    environment |= {"PYTHONPATH": str(ROOT), "DATABASE_PATH": DATABASE, **settings}
    folder.mkdir(exist_ok=True)
    with (folder / "log").open("ab") as log:
        launched_at = time.monotonic()
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, *arguments),
            cwd=folder,
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=stdout or log,
            stderr=log,
        )
    try:
        yield Process(child, launched_at)
    except Exception:
        print(*(folder / "log").read_text().splitlines()[-20:], sep="\n", file=sys.stderr)
        raise
    finally:
        await _stop(child)


@asynccontextmanager
async def serving(crowd, folder, program=BOT):
    """Entered when its first poll arrives. `start_seconds` and `start_cpu` are what that took."""
    telegram, polled = crowd.telegram, asyncio.Event()

    async def notice_poll(call, _):
        if call.method == "getUpdates":
            polled.set()

    telegram.hook = notice_poll
    async with launched(
        program,
        folder,
        TELEGRAM_BOT_TOKEN=telegram.token,
        TELEGRAM_API_URL=telegram.url,
        GROUP_CALLS_PER_MINUTE=str(crowd.pace),
    ) as process:
        await asyncio.wait_for(polled.wait(), _PATIENCE)
        process.start_seconds = time.monotonic() - process.launched_at
        process.start_cpu = process.cpu
        telegram.hook = None
        yield process


async def _stop(child):
    if child.returncode is None:
        child.terminate()
    try:
        await asyncio.wait_for(child.communicate(), _PATIENCE)
    except TimeoutError:
        child.kill()
        await child.wait()
