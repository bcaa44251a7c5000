"""Keeps one worker running, and knows when that cannot be done.

The solver is out of order from when a worker cannot start, or workers keep dying, until a new one
has answered a trial question. Meanwhile every question raises `OutOfOrder` at once, and only `mend`
starts workers.
"""

import asyncio
import logging
import math
from collections.abc import Callable

from bot.running.clock import Clock
from bot.solver.process import Died, Failure, Question, SolverProcess, Unavailable
from rules.dice import Dice
from rules.game import Game
from rules.table.seats import Level

log = logging.getLogger(__name__)

# The longest job takes a few seconds of CPU, but the worker has a low priority, so on a busy
# machine it can take far longer.
PATIENCE_SECONDS = 60.0
# A worker's failure is remembered for this many seconds. This many deaths in that time put the
# solver out of order.
REMEMBERED_SECONDS, TOO_MANY_DEATHS = 600.0, 3
LONGEST_PAUSE = 60.0
# The question that tests a new worker. The steady computer needs NumPy's arithmetic, but none of
# the large tables, so it answers quickly.
_TRIAL = Question("choose", (Level.STEADY, Game.new(2).roll(Dice.parse("MCCCS***"))))


class OutOfOrder(Unavailable):
    """No worker can be kept running. The message says why."""


class Supervisor:
    """`on_fault` is called each time that the solver is found to be out of order."""

    def __init__(self, clock: Clock, on_fault: Callable[[], None] = lambda: None) -> None:
        self._clock, self._on_fault = clock, on_fault
        self._process: SolverProcess | None = None
        self._failed_at: list[float] = []
        self._closed = False
        self._fault: str | None = None
        self._broken, self._mended = asyncio.Event(), asyncio.Event()
        self._mended.set()

    @property
    def pid(self) -> int | None:
        """The worker's process id, while there is one."""
        return self._process.pid if self._process else None

    @property
    def is_out_of_order(self) -> bool:
        return self._fault is not None

    async def until_mended(self) -> None:
        await self._clock.sleep(math.inf, self._mended)

    async def ask(self, question: Question) -> object:
        """Put one question at a time to the worker, which is started if there is none."""
        process = await self._running_worker()
        try:
            answer = await process.ask(question, PATIENCE_SECONDS)
        except Died as death:
            self._note_death(death)
            self._raise_if_unavailable()
            raise
        if isinstance(answer, Failure):
            log.error("The solver could not do the job %s: %s", question.job, answer.traceback)
            raise Unavailable(answer.cause)
        return answer

    async def mend(self) -> None:
        """Run for ever. While the solver is out of order, try new workers with a growing pause."""
        while True:
            await self._clock.sleep(math.inf, self._broken)
            await self._clock.sleep(min(LONGEST_PAUSE, 2.0 ** len(self._failed_at)))
            try:
                await self.try_a_worker()
            except Unavailable as error:
                self._note_failure()
                self._mark_out_of_order(str(error))
            else:
                log.info("The solver works again")
                self._fault = None
                self._broken.clear()
                self._mended.set()

    async def try_a_worker(self) -> None:
        """Ask a new worker one question. Raises `Unavailable` with the cause, and logs nothing."""
        await self._start(_TRIAL)

    def kill(self) -> None:
        """End the worker, and start no other. The question in hand then fails."""
        self._closed = True
        if self._process:
            self._process.kill()

    async def clean_up(self) -> None:
        """Stop the worker and close its pipes. No question may be in hand."""
        if self._process:
            await self._process.stop()
            self._process = None

    async def _running_worker(self) -> SolverProcess:
        self._raise_if_unavailable()
        if self._process and not self._process.pid:
            self._note_death(await self._process.post_mortem())
            self._raise_if_unavailable()
        try:
            return self._process or await self._start(Question("start", ()))
        except Unavailable as error:
            self._raise_if_unavailable()
            self._note_failure()
            self._mark_out_of_order(str(error))
            raise OutOfOrder(error) from None

    async def _start(self, first: Question) -> SolverProcess:
        await self.clean_up()
        try:
            process = self._process = SolverProcess()
            answer = await process.ask(first, PATIENCE_SECONDS)
            if isinstance(answer, Failure):
                raise Died(answer.cause)
        except Died as error:
            await self.clean_up()
            raise Unavailable(f"a worker cannot be started: {error}") from None
        return process

    def _raise_if_unavailable(self) -> None:
        if self._closed:
            raise Unavailable("the solver is closed")
        if self._fault:
            raise OutOfOrder(self._fault)

    def _note_death(self, death: Died) -> None:
        self._process = None
        if self._closed:
            return
        self._note_failure()
        if len(self._failed_at) >= TOO_MANY_DEATHS:
            self._mark_out_of_order(f"its workers keep dying, perhaps for want of memory: {death}")
        else:
            log.warning("The solver's worker will be replaced: %s", death)

    def _note_failure(self) -> None:
        now = self._clock.tick()
        self._failed_at = [*(at for at in self._failed_at if now - at < REMEMBERED_SECONDS), now]

    def _mark_out_of_order(self, fault: str) -> None:
        if fault != self._fault:
            log.error("The solver is out of order, so computers, hints and reviews wait: %s", fault)
        self._fault = fault
        self._mended.clear()
        self._broken.set()
        self._on_fault()
