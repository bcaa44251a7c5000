"""One worker process, from its start to its end, as the bot sees it.

Questions and answers are pickles. That is safe, since both ends of the pipes are this program.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from subprocess import PIPE
from typing import Any, NamedTuple

# The worker's priority is lowered just enough for the bot to get the CPU first. Twice this value
# would slow a hint tenfold on a busy machine.
NICENESS = 5
# What Python needs in order to start and to load libraries. Anything else might be a secret.
_INHERITED = (
    "PATH",
    "SYSTEMROOT",
    "LD_LIBRARY_PATH",
    "DYLD_LIBRARY_PATH",
    "PYTHONHOME",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONPYCACHEPREFIX",
)
_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Unavailable(Exception):
    """The solver gave no answer: it is swamped or closed, or its worker failed or died."""


class Died(Unavailable):
    """The worker could not be started, has ended, or has been killed because it hung."""


class Failure(NamedTuple):
    """The worker's answer when a job has raised an exception."""

    cause: str
    traceback: str


class Question(NamedTuple):
    """The name of one of the worker's `JOBS`, and what to call it with."""

    job: str
    arguments: tuple[object, ...]


class SolverProcess:
    """A running worker, which is asked one question at a time."""

    def __init__(self) -> None:
        # A plain child, since multiprocessing would hand it the whole environment and import the
        # bot's main module in it. -P keeps a stray `rules` in the current folder from being found.
        command = (sys.executable, "-P", "-m", "bot.solver.worker")
        try:
            self._child = subprocess.Popen(  # noqa: S603 - the command is fixed
                command, stdin=PIPE, stdout=PIPE, env=_environment(), **_own_process_group()
            )
        except OSError as error:
            raise Died(error) from error
        if sys.platform != "win32":
            os.setpriority(os.PRIO_PROCESS, self._child.pid, os.nice(0) + NICENESS)

    @property
    def pid(self) -> int | None:
        """The worker's process id, until it ends."""
        return self._child.pid if self._child.poll() is None else None

    async def ask(self, question: Question, patience: float) -> object:
        """The answer, or a `Failure`. A worker that is silent for `patience` seconds is killed."""
        try:
            async with asyncio.timeout(patience):
                return await asyncio.to_thread(self._exchange, question)
        except TimeoutError:
            await self.stop()
            raise Died(f"its process has hung for {patience:g} s") from None
        except (OSError, EOFError, pickle.UnpicklingError):
            raise await self.post_mortem() from None

    async def post_mortem(self) -> Died:
        """Clean up after a worker that has ended, and say how it ended."""
        await self.stop()
        status = self._child.returncode
        how = f"status {status}" if status >= 0 else signal.strsignal(-status)
        return Died(f"its process has died ({how})")

    def kill(self) -> None:
        """End the worker, which holds nothing worth saving. The question in hand then fails."""
        self._child.kill()

    async def stop(self) -> None:
        """Kill the worker, wait for it, and close its pipes."""
        assert self._child.stdin
        self.kill()
        if not self._child.stdin.closed:
            await asyncio.to_thread(self._child.communicate)

    def _exchange(self, question: Question) -> Any:
        assert self._child.stdin
        assert self._child.stdout
        pickle.dump(question, self._child.stdin)
        self._child.stdin.flush()
        return pickle.load(self._child.stdout)  # noqa: S301 - see the top of this file


def _environment() -> dict[str, str]:
    """The worker's environment: the bot's import path, one thread for NumPy, and no secrets."""
    kept = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    return kept | dict.fromkeys(_THREAD_LIMITS, "1") | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _own_process_group() -> dict[str, Any]:
    """Options that keep Ctrl-C from reaching the worker, and on Windows lower its priority."""
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return {"creationflags": flags}
    return {"process_group": 0}
