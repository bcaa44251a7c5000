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


class Timers:
    def __init__(self, dispatcher: Dispatcher, hearing: Hearing) -> None:
        self._dispatcher, self._clock, self._alarm = dispatcher, dispatcher.clock, dispatcher.alarm
        self._hearing = hearing
        self._busy: set[ChatId] = set()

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
        soonest = await self._dispatcher.database.read(
            partial(timers.soonest_due, most=_AT_ONCE + 1)
        )
        for due_at, chat_id in soonest:
            if due_at > self._clock.now():
                return due_at
            if chat_id not in self._busy and len(self._busy) < _AT_ONCE:
                self._busy.add(chat_id)
                self._dispatcher.tasks.include(group.create_task(self._attend(chat_id)))
        return math.inf  # each timer under way rings the alarm when it is done

    async def _attend(self, chat_id: ChatId) -> None:
        def tell(error: Exception) -> None:
            unexpected = not isinstance(error, Unavailable) and not trouble_of(error)
            log.warning("Chat %s: a timer failed: %s", chat_id, error, exc_info=unexpected)

        try:
            await retry(
                partial(self._serve, Caller(chat_id)), self._clock, on=(Exception,), tell=tell
            )
        finally:
            self._busy.discard(chat_id)
            self._alarm.rung.set()

    async def _serve(self, caller: Caller) -> None:
        game = await self._dispatcher.transact(caller, lambda room: room.due_game(room.now))
        if game and game.due_at and not game.table.computer:
            heard_at = await self._hearing.wait_until(game.due_at)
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
    going_on = not isinstance(outcome, Refusal) and room.game and room.game.due_at is not None
    return room.game if going_on and room.view.table.running.turns == table.running.turns else None
