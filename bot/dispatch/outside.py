"""Notices what is done to the database from outside: a block, an unblock, or deleted files."""

import asyncio
import sqlite3
from contextlib import suppress
from functools import partial

from bot.dispatch.dispatcher import Dispatcher, Request
from bot.handlers import membership, routes
from bot.handlers.caller import Caller
from bot.retry import retry
from storage import blocked, timers

_LOOK_EVERY = 0.5
_LEAVE = routes.Route(membership.member_left, open_to_all=True, unasked=True)


async def watch_the_database(dispatcher: Dispatcher) -> None:
    seen = await dispatcher.database.changes_from_outside()
    while True:
        # Other processes keep real time, so this does not sleep on the clock that tests move.
        await asyncio.sleep(_LOOK_EVERY)
        with suppress(sqlite3.DatabaseError):  # the database has logged its damage
            changes = await dispatcher.database.changes_from_outside()
            if changes != seen:
                await _catch_up(dispatcher)
                seen = changes


async def catch_up(dispatcher: Dispatcher) -> None:
    """For what was done while the bot was stopped."""
    await retry(partial(_catch_up, dispatcher), dispatcher.clock, on=(sqlite3.DatabaseError,))


async def _catch_up(dispatcher: Dispatcher) -> None:
    """No table waits for a blocked player, and time stands still in a blocked chat."""
    for chat_id, user_id in await dispatcher.database.read(blocked.at_tables):
        await dispatcher.handle(Request("a block", Caller(chat_id), _LEAVE, user_id))
    for game_id in await dispatcher.database.read(blocked.timed_games):
        await dispatcher.database.write(partial(timers.suspend, game_id=game_id))
    await dispatcher.delivery.catch_up()
