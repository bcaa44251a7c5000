"""The questions that the bot can ask the solver, and how they wait for their answers."""

import asyncio
import logging
import time
from typing import Any, cast

from bot.solver.process import Question, Unavailable
from bot.solver.schedule import Schedule
from bot.solver.supervisor import Supervisor
from rules.game import Game
from rules.move import Move, Pizza
from rules.record import Record
from rules.strategy.values import Advice, Review
from rules.table.seats import Level

log = logging.getLogger(__name__)

# A hint or a move that takes this long is worth a warning.
BEHIND_SECONDS = 5.0
# How many different questions may be waiting. One more raises `Unavailable`.
MOST_QUESTIONS = 512
MOST_REVIEWS = 32
MOST_REVIEWS_A_CHAT = 2


class Solver:
    """Queues questions for one worker process, which its `supervisor` starts on first use.

    Callers who ask the same question share one answer. Asking may raise `Unavailable`, and may be
    cancelled without harm to the other callers.
    """

    def __init__(self, supervisor: Supervisor) -> None:
        self.supervisor = supervisor
        self._callers: dict[Question, list[asyncio.Future[Any]]] = {}
        # For each review that is under way, the key of the chat that asked for it.
        self._reviewing: dict[Question, int] = {}
        self._schedule = Schedule()
        self._serving: asyncio.Task[None] | None = None

    async def advise(self, game: Game, begun: tuple[Pizza, ...] = ()) -> Advice:
        """A hint for the roll on the table."""
        return cast(Advice, await self._ask_for_a_live_game(Question("advise", (game, begun))))

    async def choose(self, level: Level, game: Game) -> Move:
        """A computer's answer to the roll on the table: always the same for the same game."""
        return cast(Move, await self._ask_for_a_live_game(Question("choose", (level, game))))

    async def review(self, record: Record, chat_key: int) -> Review:
        """Luck against skill in a finished game. The last few reviews are remembered."""
        question = Question("review", (record,))
        if question not in self._reviewing:
            chats = list(self._reviewing.values())
            if chats.count(chat_key) >= MOST_REVIEWS_A_CHAT or len(chats) >= MOST_REVIEWS:
                raise Unavailable("too many reviews are under way")
        answer = self._ask(question)
        self._reviewing[question] = chat_key
        return cast(Review, await answer)

    async def chart(self, review: Review) -> bytes:
        """Everyone's chance through the game, as a PNG in the colours of `SEAT_MARKS`."""
        return cast(bytes, await self._ask(Question("chart", (review,))))

    async def close(self) -> None:
        """End the worker for good. Waiting questions raise `Unavailable`."""
        self.supervisor.kill()
        if self._serving:
            await self._serving
        await self.supervisor.clean_up()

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

    def _ask(self, question: Question) -> asyncio.Future[Any]:
        if question not in self._callers:
            if len(self._callers) >= MOST_QUESTIONS:
                raise Unavailable("too many questions are waiting for the solver")
            self._schedule.add(question)
        answer = asyncio.get_running_loop().create_future()
        self._callers.setdefault(question, []).append(answer)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        return answer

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
            self._reviewing.pop(question, None)

    def _waiting_for(self, question: Question) -> list[asyncio.Future[Any]]:
        """The futures of those who asked this question and have not given up."""
        return [caller for caller in self._callers[question] if not caller.done()]

    async def _work_on(self, question: Question) -> object:
        began = time.monotonic()
        try:
            return await self.supervisor.ask(question)
        finally:
            self._schedule.charge(question, time.monotonic() - began)
