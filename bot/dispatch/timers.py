"""One loop over the games' `due_at`: computers move, and idle players' boards offer more."""

import logging
import math
from functools import partial

from bot.dispatch.dispatcher import Dispatcher
from bot.handlers.caller import Caller
from bot.handlers.room import Room
from bot.retry import retry
from bot.solver import Unavailable
from rules.move import Move
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from storage import games
from storage.games import StoredGame

log = logging.getLogger(__name__)
_AT_ONCE = 64


class Timers:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher, self._clock, self._alarm = dispatcher, dispatcher.clock, dispatcher.alarm
        self._busy: set[int] = set()

    async def run(self) -> None:
        while True:
            self._alarm.rung.clear()
            self._alarm.wakes_at = math.inf
            try:
                self._alarm.wakes_at = await self._start_due()
            except Exception as error:
                log.error("The timers cannot be read: %s", error)
                self._alarm.wakes_at = self._clock.now() + 1
            await self._clock.sleep(self._alarm.wakes_at - self._clock.now(), self._alarm.rung)

    async def _start_due(self) -> float:
        """Returns when the next timer falls due."""
        soonest = await self._dispatcher.database.read(
            partial(games.soonest_due, most=_AT_ONCE + 1)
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
            unexpected = not isinstance(error, Unavailable)
            log.warning("Chat %d: a timer failed: %s", chat_id, error, exc_info=unexpected)

        try:
            await retry(
                partial(self._serve, Caller(chat_id)), self._clock, on=(Exception,), tell=tell
            )
        finally:
            self._busy.discard(chat_id)
            self._alarm.rung.set()

    async def _serve(self, caller: Caller) -> None:
        game = await self._dispatcher.transact(caller, _ring)
        while game and (level := game.table.computer):
            # Worked out between transactions, so the move quotes its roll as a button does.
            move = await self._dispatcher.solver.choose(level, game.table.running)
            game = await self._dispatcher.transact(caller, partial(_move, seen=game, move=move))


def _ring(room: Room) -> StoredGame | None:
    """Act on a timer that is due. If that takes a computer's move, return the game for it."""
    game = room.game
    if game is None or game.due_at is None or game.due_at > room.now:
        return None
    if game.table.computer:
        return game
    if isinstance(room.act(actions.Wait()), Refusal):
        games.stop_timer(room.db, game.id)
    return None


def _move(room: Room, seen: StoredGame, move: Move) -> StoredGame | None:
    """Returns the game while the same turn goes on."""
    if not room.has(seen.id):
        return None
    table = seen.table
    outcome = room.act(actions.Play(move), quoted=table.rolls, actor=Actor(table.mover))
    going_on = not isinstance(outcome, Refusal) and room.game and room.game.due_at is not None
    return room.game if going_on and room.view.table.running.turns == table.running.turns else None
