"""One life of the solver's process, as the bot sees it."""

import asyncio
import contextlib
import logging
import os
import subprocess
import sys
from itertools import count
from typing import Any

from bot.solver.wire import HEADER, Job, Reply, Request, pack, unpack

log = logging.getLogger(__name__)

_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Unavailable(Exception):
    """The solver's process died, failed or is swamped. The next call starts another if need be."""


class SolverProcess:
    """Sends requests to a running worker, and matches its replies to them."""

    def __init__(self, child: asyncio.subprocess.Process) -> None:
        self._child = child
        self._numbers = count()
        self._stopped_by_us = False
        self._waiting: dict[int, asyncio.Future[Reply]] = {}
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    async def start(cls) -> "SolverProcess":
        # A plain child, since multiprocessing would import the bot's main module in it again and
        # start a third process. -P keeps a stray `rules` in the current folder from being found.
        command = (sys.executable, "-P", "-m", "bot.solver.worker")
        try:
            child = await asyncio.create_subprocess_exec(
                *command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_environment(),
                **_out_of_the_way(),
            )
        except OSError as error:
            raise Unavailable(f"the solver cannot be started: {error}") from error
        return cls(child)

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def is_alive(self) -> bool:
        return self._child.returncode is None and not self._listener.done()

    async def ask(self, job: Job, arguments: tuple[object, ...], patience: float) -> object:
        """The answer. A worker that gives none in `patience` seconds has hung, and is ended."""
        assert self._child.stdin is not None
        if not self.is_alive:
            raise Unavailable("the solver has stopped")
        number = next(self._numbers)
        self._waiting[number] = asyncio.get_running_loop().create_future()
        try:
            self._child.stdin.write(pack(Request(number, job, arguments)))
            reply = await asyncio.wait_for(self._waiting[number], patience)
        except TimeoutError:
            log.warning("The solver gave no answer in %g s, and will be replaced", patience)
            await self.stop()
            raise Unavailable("the solver has hung") from None
        finally:
            del self._waiting[number]
        if reply.failure is not None:
            if not self._stopped_by_us:
                log.warning("The solver could not do %s: %s", job.name, reply.failure)
            raise Unavailable(reply.failure.splitlines()[-1])
        return reply.answer

    async def stop(self) -> None:
        """End the worker, which holds nothing worth saving, and fail what it was asked."""
        assert self._child.stdin is not None
        self._stopped_by_us = self.is_alive
        self._child.stdin.close()
        with contextlib.suppress(ProcessLookupError):
            # Signalling a child that has just died would reap it behind asyncio's back.
            if self.is_alive:
                self._child.kill()
        await self._child.wait()
        await asyncio.wait([self._listener])

    async def _listen(self) -> None:
        assert self._child.stdout is not None
        read = self._child.stdout.readexactly
        try:
            with contextlib.suppress(asyncio.IncompleteReadError, ConnectionError):
                while True:
                    (size,) = HEADER.unpack(await read(HEADER.size))
                    self._settle(unpack(await read(size)))
        finally:
            for number in self._waiting:
                self._settle(Reply(number, failure="the solver has stopped"))

    def _settle(self, reply: Reply) -> None:
        future = self._waiting.get(reply.number)
        if future is not None and not future.done():
            future.set_result(reply)


def _environment() -> dict[str, str]:
    """The bot's own modules, one thread for NumPy, and no Telegram secrets."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TELEGRAM_")}
    return kept | dict.fromkeys(_THREAD_LIMITS, "1") | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _out_of_the_way() -> dict[str, Any]:
    """A process group of its own keeps Ctrl-C from the worker even while it is starting."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return {"creationflags": flags}
    return {"process_group": 0}
