"""One loop over the games' `due_at`: computers move, and idle players are attended to."""

import logging
import math
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.dispatch.dispatcher import Dispatcher
from bot.handlers import idling
from bot.handlers.caller import Caller
from bot.handlers.room import Room
from bot.outages import Outages
from bot.retry import retry
from bot.solver import Unavailable
from rules.move import Move
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from storage import facts, timers
from storage.games import StoredGame
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
_AT_ONCE = 64
_STOPPED_AT = "stopped at"
_CALM = "seconds from the last outage to the stop"


class Timers:
    def __init__(
        self,
        dispatcher: Dispatcher,
        outages: Outages,
        look_for_outage: Callable[[], Awaitable[None]],
    ) -> None:
        self._dispatcher, self._clock, self._alarm = dispatcher, dispatcher.clock, dispatcher.alarm
        self._outages, self._look_for_outage = outages, look_for_outage
        self._busy: set[int] = set()

    async def run(self) -> None:
        """First make up for the time that the bot was down, and at the end note when it stops."""
        database, clock, alarm = self._dispatcher.database, self._clock, self._alarm
        calm = await retry(partial(database.write, self._resume), clock, on=(sqlite3.Error,))
        self._outages.note(lasting=-calm)
        try:
            while True:
                alarm.rung.clear()
                alarm.wakes_at = math.inf
                alarm.wakes_at = await retry(self._start_due, clock, on=(sqlite3.Error,))
                await clock.sleep(alarm.wakes_at - clock.now(), alarm.rung)
        finally:
            with suppress(sqlite3.Error):
                await database.write(self._note_stop)

    def _note_stop(self, db: sqlite3.Connection) -> None:
        facts.put(db, _STOPPED_AT, self._clock.now())
        facts.put(db, _CALM, max(0.0, self._outages.seconds_since))

    def _resume(self, db: sqlite3.Connection) -> float:
        """Returns the seconds from the last outage to the stop, so that a restart forgets none."""
        timers.resume(db, facts.take(db, _STOPPED_AT), self._clock.now())
        calm: float | None = facts.take(db, _CALM)
        return math.inf if calm is None else calm

    async def _start_due(self) -> float:
        """Returns when the next timer falls due."""
        soonest = await self._dispatcher.database.read(
            partial(timers.soonest_due, most=_AT_ONCE + 1)
        )
        for due_at, chat_id in soonest:
            if due_at > self._clock.now():
                return due_at
            if chat_id not in self._busy and len(self._busy) < _AT_ONCE:
                self._busy.add(chat_id)
                self._dispatcher.tasks.spawn(self._attend(chat_id))
        return math.inf  # each timer under way rings the alarm when it is done

    async def _attend(self, chat_id: int) -> None:
        def tell(error: Exception) -> None:
            unexpected = not isinstance(error, Unavailable) and not trouble_of(error)
            log.warning("Chat %d: a timer failed: %s", chat_id, error, exc_info=unexpected)

        try:
            await retry(
                partial(self._serve, Caller(chat_id)), self._clock, on=(Exception,), tell=tell
            )
        finally:
            self._busy.discard(chat_id)
            self._alarm.rung.set()

    async def _serve(self, caller: Caller) -> None:
        game = await self._dispatcher.transact(caller, lambda room: room.due_game)
        if game and not game.table.computer:
            if idling.would_skip(game) and self._outages.seconds_since >= idling.OUTAGE_OVER_AFTER:
                await self._look_for_outage()
            await self._dispatcher.transact(caller, partial(idling.attend, outages=self._outages))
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
    going_on = not isinstance(outcome, Refusal) and room.game and room.game.due_at is not None
    return room.game if going_on and room.view.table.running.turns == table.running.turns else None
