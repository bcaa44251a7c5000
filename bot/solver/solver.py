"""The questions that the bot can ask the solver, and how they wait for their answers."""

import asyncio
import logging
import time
from collections import Counter
from typing import Any, cast

from bot.solver.process import Question, SolverProcess, Unavailable
from bot.solver.schedule import Schedule
from rules.game import Game
from rules.move import Move, Pizza
from rules.record import Record
from rules.strategy.values import Advice, Review
from rules.table.seats import Level

log = logging.getLogger(__name__)

# The longest job takes a few seconds of CPU, but the worker has the last claim on a busy machine.
PATIENCE_SECONDS = 60.0
# A hint or a move that takes this long is worth a warning.
BEHIND_SECONDS = 5.0
# How many different questions may be waiting. One more is refused.
MOST_QUESTIONS = 512
MOST_REVIEWS = 32
MOST_REVIEWS_A_CHAT = 2


class Solver:
    """Asks one worker process, which is started on first use and again after it dies or hangs.

    Callers who ask the same question share one answer. Every call may raise `Unavailable`, and
    may be cancelled without harm to the others.
    """

    def __init__(self) -> None:
        self._callers: dict[Question, list[asyncio.Future[Any]]] = {}
        self._schedule = Schedule()
        self._serving: asyncio.Task[None] | None = None
        self._process: SolverProcess | None = None
        self._closed = False

    @property
    def pid(self) -> int | None:
        """The worker's process id, while there is one."""
        return self._process.pid if self._process else None

    async def advise(self, game: Game, begun: tuple[Pizza, ...] = ()) -> Advice:
        """A hint for the roll on the table."""
        return cast(Advice, await self._ask_for_a_live_game(Question("advise", (game, begun))))

    async def choose(self, level: Level, game: Game) -> Move:
        """A computer's answer to the roll on the table: always the same for the same game."""
        return cast(Move, await self._ask_for_a_live_game(Question("choose", (level, game))))

    async def review(self, record: Record) -> Review:
        """Luck against skill in a finished game. The last few reviews are remembered."""
        question = Question("review", (record,))
        records = (
            cast(Record, each.arguments[0]) for each in self._callers if each.job == "review"
        )
        by_chat = Counter(each.chat_id for each in records)
        is_full = by_chat[record.chat_id] >= MOST_REVIEWS_A_CHAT or by_chat.total() >= MOST_REVIEWS
        if is_full and question not in self._callers:
            raise Unavailable("too many reviews are under way")
        return cast(Review, await self._ask(question))

    async def chart(self, review: Review) -> bytes:
        """Everyone's chance through the game, as a PNG in the colours of `SEAT_MARKS`."""
        return cast(bytes, await self._ask(Question("chart", (review,))))

    async def close(self) -> None:
        """End the worker for good. Calls that are waiting raise `Unavailable`."""
        self._closed = True
        if self._process:
            self._process.kill()
        if self._serving:
            await self._serving
        if self._process:
            await self._process.stop()

    async def _ask_for_a_live_game(self, question: Question) -> object:
        asked_at = time.monotonic()
        try:
            return await self._ask(question)
        finally:
            if (waited := time.monotonic() - asked_at) >= BEHIND_SECONDS:
                log.warning(
                    "The solver is falling behind: a game waited %.0f s for it. "
                    "The machine may be short of CPU",
                    waited,
                )

    async def _ask(self, question: Question) -> object:
        if question not in self._callers:
            if len(self._callers) >= MOST_QUESTIONS:
                raise Unavailable("too many questions are waiting for the solver")
            self._schedule.add(question)
        answer = asyncio.get_running_loop().create_future()
        self._callers.setdefault(question, []).append(answer)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return await answer

    async def _serve(self) -> None:
        while self._callers:
            question = self._schedule.take()
            try:
                answer = await self._work_on(question) if self._waiting_for(question) else None
            except Exception as error:
                for caller in self._waiting_for(question):
                    caller.set_exception(error)
            else:
                if answer is None and self._waiting_for(question):
                    self._schedule.add(question)  # it needs more time
                    continue
                for caller in self._waiting_for(question):
                    caller.set_result(answer)
            del self._callers[question]

    def _waiting_for(self, question: Question) -> list[asyncio.Future[Any]]:
        """Its callers, but for those who have given up."""
        return [caller for caller in self._callers[question] if not caller.done()]

    async def _work_on(self, question: Question) -> object:
        if self._process and not self.pid:
            await self._process.stop()
            self._process = None
        if self._closed:
            raise Unavailable("the solver is closed")
        self._process = self._process or SolverProcess()
        began = time.monotonic()
        try:
            return await self._process.ask(question, PATIENCE_SECONDS)
        finally:
            self._schedule.charge(question, time.monotonic() - began)
