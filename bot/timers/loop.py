"""The one loop that sleeps until the next timer runs out, and gives each such timer a task."""

import asyncio
import logging
import math
import sqlite3
from functools import partial

from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.request import Request
from bot.handlers.caller import Caller
from bot.running.retry import retry
from bot.solver import OutOfOrder, Unavailable
from bot.timers import actions
from bot.timers.alarm import Alarm
from bot.timers.hearing import Hearing
from rules.table.seats import Level
from storage import timers
from storage.chats import ChatId
from storage.games import StoredGame
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
# The most timers that may be at work at once, and the most computers' moves that may be waiting for
# the solver.
_AT_ONCE, _MOST_MOVES = 64, 256
Due = tuple[float, ChatId]


class Timers:
    def __init__(self, dispatcher: Dispatcher, hearing: Hearing, alarm: Alarm) -> None:
        self._dispatcher, self._clock = dispatcher, dispatcher.clock
        self._hearing, self._alarm = hearing, alarm
        self._busy: set[Due] = set()
        # The busy timers that are waiting for a hearing or for the solver. They do not count
        # towards `_AT_ONCE`, so they hold up no other timer.
        self._waiting: set[Due] = set()
        self._moves = asyncio.Semaphore(_MOST_MOVES)

    async def run(self) -> None:
        clock, alarm = self._clock, self._alarm
        async with asyncio.TaskGroup() as group:
            start_due = partial(self._start_due, group)
            while True:
                alarm.rung.clear()
                alarm.wakes_at = math.inf
                alarm.wakes_at = await retry(start_due, clock, on=(sqlite3.DatabaseError,))
                await clock.sleep(alarm.wakes_at - clock.now(), alarm.rung)

    async def _start_due(self, group: asyncio.TaskGroup) -> float:
        """Start a task for each timer that has run out. Returns when the next one does."""
        most = _AT_ONCE + len(self._waiting)
        for due in await self._dispatcher.database.read(partial(timers.soonest_due, most=most + 1)):
            if due[0] > self._clock.now():
                return due[0]
            if due not in self._busy and len(self._busy) < most:
                self._busy.add(due)
                self._dispatcher.tasks.include(group.create_task(self._keep_trying(due)))
        return math.inf  # each timer under way rings the alarm when it is done

    async def _keep_trying(self, due: Due) -> None:
        def tell(error: Exception) -> None:
            unexpected = not isinstance(error, Unavailable) and not trouble_of(error)
            log.warning("Chat %s: a timer failed: %s", due[1], error, exc_info=unexpected)

        try:
            await retry(partial(self._fire, due), self._clock, on=(Exception,), tell=tell)
        finally:
            self._busy.discard(due)
            self._waiting.discard(due)
            self._alarm.rung.set()

    async def _fire(self, due: Due) -> None:
        """Make one move for a computer, or deal with an idle person.

        A computer's timer stays run out until its turn ends, so the loop comes back here for each
        of its moves.
        """
        dispatcher, due_at, caller = self._dispatcher, due[0], Caller(due[1])
        game = await dispatcher.read(caller, lambda room: room.due_game(due_at))
        self._waiting.add(due)
        if len(self._busy) >= _AT_ONCE:
            self._alarm.rung.set()
        if game and (level := game.table.computer):
            await self._move_computer(caller, game, level)
        else:
            heard_at = await self._hearing.wait_until(due_at)
            await dispatcher.commit(Request("a timer", caller, actions.ATTEND_TO_IDLER, heard_at))

    async def _move_computer(self, caller: Caller, game: StoredGame, level: Level) -> None:
        commit, solver = self._dispatcher.commit, self._dispatcher.solver
        request = partial(Request, "a computer's move", caller)
        try:
            async with self._moves:
                move = await solver.choose(level, game.table.running)
        except Unavailable as error:
            await commit(request(actions.STALL_COMPUTER, game))
            if not isinstance(error, OutOfOrder):
                raise
            await solver.supervisor.until_mended()
        else:
            await commit(request(actions.MOVE_FOR_COMPUTER, (game, move)))
