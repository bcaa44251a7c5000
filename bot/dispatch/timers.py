"""One loop over the games' `due_at`: computers move, and idle players are attended to."""

import logging
import math
import sqlite3
from contextlib import suppress
from functools import partial

from bot.dispatch.dispatcher import Dispatcher
from bot.handlers.caller import Caller
from bot.handlers.room import Room
from bot.outages import Outages
from bot.retry import retry
from bot.solver import Unavailable
from rules.move import Move
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from storage import blocked, facts, timers
from storage.games import StoredGame
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
_AT_ONCE = 64
# A timer that goes off later than this has been held up, and the player may have been too.
_LATE = 10.0
# Without this bound, a day's limit would start again after every hiccup of the network.
_OUTAGE_FORGOTTEN_AFTER = 300.0
_STOPPED_AT = "stopped at"


class Timers:
    def __init__(self, dispatcher: Dispatcher, outages: Outages) -> None:
        self._dispatcher, self._clock, self._alarm = dispatcher, dispatcher.clock, dispatcher.alarm
        self._outages = outages
        self._busy: set[int] = set()

    async def run(self) -> None:
        """First make up for the time that the bot was down, and at the end note when it stops."""
        database, clock, alarm = self._dispatcher.database, self._clock, self._alarm
        await retry(partial(database.write, self._resume), clock, on=(sqlite3.Error,))
        try:
            while True:
                alarm.rung.clear()
                alarm.wakes_at = math.inf
                alarm.wakes_at = await retry(self._start_due, clock, on=(sqlite3.Error,))
                await clock.sleep(alarm.wakes_at - clock.now(), alarm.rung)
        finally:
            with suppress(sqlite3.Error):
                await database.write(partial(facts.put, name=_STOPPED_AT, value=clock.now()))

    def _resume(self, db: sqlite3.Connection) -> None:
        timers.resume(db, facts.get(db, _STOPPED_AT), self._clock.now())
        facts.put(db, _STOPPED_AT, None)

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
        game = await self._dispatcher.transact(caller, partial(_act_if_due, outages=self._outages))
        while game and (level := game.table.computer):
            # Worked out between transactions, so the move quotes its roll as a button does.
            move = await self._dispatcher.solver.choose(level, game.table.running)
            game = await self._dispatcher.transact(caller, partial(_move, seen=game, move=move))


def _act_if_due(room: Room, outages: Outages) -> StoredGame | None:
    """Act on a timer that is due. If that takes a computer's move, return the game for it."""
    game = room.game
    if game is None or game.due_at is None or game.due_at > room.now:
        return None
    if game.table.computer:
        return game
    action: actions.IdleAction = actions.Wait()
    if game.timer and game.table.options.time_limit:
        # Somebody whose tap could not have counted is reminded again, and not skipped.
        was_cut_off = (
            room.now - game.due_at >= _LATE
            or outages.any_within(min(game.timer.seconds, _OUTAGE_FORGOTTEN_AFTER))
            or blocked.any_of(room.db, room.chat.telegram_id, room.chat.former_id)
        )
        action = actions.TimeUp() if game.table.nudged and not was_cut_off else actions.Remind()
    if isinstance(room.act(action), Refusal):
        timers.stop(room.db, game.id)
    return None


def _move(room: Room, seen: StoredGame, move: Move) -> StoredGame | None:
    """Returns the game while the same turn goes on."""
    if not room.has(seen.id):
        return None
    table = seen.table
    outcome = room.act(actions.Play(move), quoted=table.rolls, actor=Actor(table.mover))
    going_on = not isinstance(outcome, Refusal) and room.game and room.game.due_at is not None
    return room.game if going_on and room.view.table.running.turns == table.running.turns else None
