"""Acts on `block` and `unblock`, which another process writes straight into the database."""

import asyncio
import sqlite3
from contextlib import suppress
from functools import partial

from bot.dispatch import admission
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.request import Request
from bot.handlers import membership, routes
from bot.handlers.caller import Caller
from bot.running.retry import retry
from storage import blocked, scoreboards, timers

_LOOK_EVERY = 0.5
_LEAVE = routes.Route(membership.leave_the_table, open_to_all=True, is_event=True)


async def watch_the_database(dispatcher: Dispatcher) -> None:
    """Catch up whenever another process has committed to the database.

    Each check also finds out whether the database's files have been deleted.
    """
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
    """Act on what the owner changed while the bot was stopped, and redraw what is behind."""
    await retry(partial(_catch_up, dispatcher), dispatcher.clock, on=(sqlite3.DatabaseError,))


async def _catch_up(dispatcher: Dispatcher) -> None:
    """Take blocked players from their tables, and stop the timers of chats that may not play."""
    allowed = dispatcher.setup.allowed_chats
    await dispatcher.database.write(partial(admission.follow_the_list, allowed=allowed))
    for chat_id, user_id in await dispatcher.database.read(blocked.at_tables):
        await dispatcher.handle(Request("a block", Caller(chat_id), _LEAVE, user_id))
    for game_id in await dispatcher.database.read(blocked.timed_games):
        await dispatcher.database.write(partial(timers.suspend, game_id=game_id))
    await dispatcher.database.write(scoreboards.follow_blocks)
    await dispatcher.delivery.catch_up()
