"""One loop over the games' `due_at`: computers move, and idle players are attended to."""

import asyncio
import logging
import math
import sqlite3
from functools import partial

from bot.dispatch.dispatcher import Dispatcher
from bot.handlers import idling
from bot.handlers.caller import Caller
from bot.handlers.room import Room
from bot.hearing import Hearing
from bot.retry import retry
from bot.solver import Unavailable
from rules.move import Move
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from storage import timers
from storage.chats import ChatId
from storage.games import StoredGame
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
_AT_ONCE = 64
Due = tuple[float, ChatId]


class Timers:
    def __init__(self, dispatcher: Dispatcher, hearing: Hearing) -> None:
        self._dispatcher, self._clock, self._alarm = dispatcher, dispatcher.clock, dispatcher.alarm
        self._hearing = hearing
        self._busy: set[Due] = set()
        self._unheard: set[Due] = set()  # they wait for a hearing, and hold up no other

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
        """Returns when the next timer falls due."""
        most = _AT_ONCE + len(self._unheard)
        for due in await self._dispatcher.database.read(partial(timers.soonest_due, most=most + 1)):
            if due[0] > self._clock.now():
                return due[0]
            if due not in self._busy and len(self._busy) < most:
                self._busy.add(due)
                self._dispatcher.tasks.include(group.create_task(self._attend(due)))
        return math.inf  # each timer under way rings the alarm when it is done

    async def _attend(self, due: Due) -> None:
        def tell(error: Exception) -> None:
            unexpected = not isinstance(error, Unavailable) and not trouble_of(error)
            log.warning("Chat %s: a timer failed: %s", due[1], error, exc_info=unexpected)

        try:
            await retry(partial(self._serve, due), self._clock, on=(Exception,), tell=tell)
        finally:
            self._busy.discard(due)
            self._unheard.discard(due)
            self._alarm.rung.set()

    async def _serve(self, due: Due) -> None:
        due_at, caller = due[0], Caller(due[1])
        game = await self._dispatcher.transact(caller, lambda room: room.due_game(due_at))
        if game and not game.table.computer:
            self._unheard.add(due)
            self._alarm.rung.set()
            heard_at = await self._hearing.wait_until(due_at)
            await self._dispatcher.transact(caller, partial(idling.attend, heard_at=heard_at))
        while game and (level := game.table.computer):
            # Worked out between transactions, so the move quotes its roll as a button does.
            move = await self._dispatcher.solver.choose(level, game.table.running)
            game = await self._dispatcher.transact(caller, partial(_move, seen=game, move=move))


def _move(room: Room, seen: StoredGame, move: Move) -> StoredGame | None:
    """Returns the game while the same turn goes on."""
    if not room.has(seen.id):
        return None
    table = seen.table
    outcome = room.act(actions.Play(move), quoted=table.rolls, actor=Actor(table.mover))
    # The next turn has a timer of its own, which waits for its board.
    return None if isinstance(outcome, Refusal) else room.due_game(room.now)
