"""The bot's door to the solver: who goes first, and how many may wait."""

import asyncio
from dataclasses import dataclass, field
from typing import cast

from bot.solver.process import SolverProcess, Unavailable
from bot.solver.wire import Job
from rules.game import Game
from rules.move import Move, Pizza
from rules.record import Record
from rules.strategy.values import Advice, Review
from rules.table.seats import Level

# The longest job takes a few seconds of CPU, but the worker has the last claim on a busy machine.
PATIENCE_SECONDS = 60.0
URGENT_QUEUE = 512
SLOW_QUEUE = 16


@dataclass(slots=True)
class _Lane:
    """A queue whose calls go to the worker one at a time, in order."""

    room: int
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Solver:
    """Asks one worker process, which is started on first use and again after it dies or hangs.

    Hints and moves have a lane of their own, so they never queue behind reviews. Every call
    may raise `Unavailable`, and may be cancelled without harm to the others.
    """

    def __init__(self) -> None:
        self._urgent = _Lane(URGENT_QUEUE)
        self._slow = _Lane(SLOW_QUEUE)
        self._exchanges: set[asyncio.Task[object]] = set()
        self._starting = asyncio.Lock()
        self._process: SolverProcess | None = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        """The worker's process id, while there is one."""
        return self._process.pid if self._process and self._process.is_alive else None

    async def advise(self, game: Game, begun: tuple[Pizza, ...] = ()) -> Advice:
        """A hint for the roll on the table."""
        return cast(Advice, await self._ask(Job.ADVISE, game, begun))

    async def choose(self, level: Level, game: Game) -> Move:
        """A computer's answer to the roll on the table: always the same for the same game."""
        return cast(Move, await self._ask(Job.CHOOSE, level, game))

    async def review(self, record: Record) -> Review:
        """Luck against skill in a finished game. The last few reviews are remembered."""
        return cast(Review, await self._ask(Job.REVIEW, record))

    async def chart(self, review: Review) -> bytes:
        """Everyone's chance through the game, as a PNG in the colours of `SEAT_MARKS`."""
        return cast(bytes, await self._ask(Job.CHART, review))

    async def close(self) -> None:
        """End the worker for good. Calls that are waiting raise `Unavailable`."""
        self._closed = True
        async with self._starting:
            if self._process is not None:
                await self._process.stop()
        await asyncio.gather(*self._exchanges, return_exceptions=True)

    async def _ask(self, job: Job, *arguments: object) -> object:
        lane = self._urgent if job.is_urgent else self._slow
        if not lane.room:
            raise Unavailable("too many calls are waiting for the solver")
        lane.room -= 1
        try:
            await lane.turn.acquire()
        finally:
            lane.room += 1

        def finish(exchange: asyncio.Task[object]) -> None:
            lane.turn.release()
            self._exchanges.discard(exchange)
            if not exchange.cancelled():
                exchange.exception()  # Its caller may have gone; asyncio would then complain.

        # The worker cannot be called back, so the exchange goes on if its caller gives up. It
        # holds the lane until the worker is free again, and still notices a hang.
        exchange = asyncio.create_task(self._exchange(job, arguments))
        self._exchanges.add(exchange)
        exchange.add_done_callback(finish)
        return await asyncio.shield(exchange)

    async def _exchange(self, job: Job, arguments: tuple[object, ...]) -> object:
        async with self._starting:
            if self._closed:
                raise Unavailable("the solver is closed")
            if self._process is not None and not self._process.is_alive:
                await self._process.stop()
                self._process = None
            process = self._process = self._process or await SolverProcess.start()
        return await process.ask(job, arguments, PATIENCE_SECONDS)
