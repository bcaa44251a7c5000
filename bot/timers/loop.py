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
from bot.solver import Unavailable
from bot.timers import actions
from bot.timers.alarm import Alarm
from bot.timers.hearing import Hearing
from storage import timers
from storage.chats import ChatId
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
_AT_ONCE = 64
Due = tuple[float, ChatId]


class Timers:
    def __init__(self, dispatcher: Dispatcher, hearing: Hearing, alarm: Alarm) -> None:
        self._dispatcher, self._clock = dispatcher, dispatcher.clock
        self._hearing, self._alarm = hearing, alarm
        self._busy: set[Due] = set()
        # Those of the busy timers that only wait for a hearing. They do not count as work.
        self._unheard: set[Due] = set()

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
        most = _AT_ONCE + len(self._unheard)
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
            self._unheard.discard(due)
            self._alarm.rung.set()

    async def _fire(self, due: Due) -> None:
        """A computer makes one move. Its timer stays run out until its turn ends."""
        dispatcher, due_at, caller = self._dispatcher, due[0], Caller(due[1])
        game = await dispatcher.read(caller, lambda room: room.due_game(due_at))
        if game and (level := game.table.computer):
            move = await dispatcher.solver.choose(level, game.table.running)
            request = Request("a computer's move", caller, actions.MOVE_FOR_COMPUTER, (game, move))
        else:
            self._unheard.add(due)
            self._alarm.rung.set()
            heard_at = await self._hearing.wait_until(due_at)
            request = Request("a timer", caller, actions.ATTEND_TO_IDLER, heard_at)
        await dispatcher.commit(request)
