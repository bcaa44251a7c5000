"""Puts each inline card to sleep once its week is over. `storage/cards.py` says what that means."""

import sqlite3
from functools import partial

from bot.running.clock import Clock
from bot.running.retry import retry
from storage import cards
from storage.database import Database

# The date can jump, for example when a laptop wakes, and a sleep does not notice that.
_LONGEST_SLEEP = 3600.0


async def put_to_sleep(database: Database, clock: Clock) -> None:
    async def sweep() -> float:
        """Returns when the next card is due."""
        while (due_at := await database.read(cards.next_to_sleep_at)) <= clock.now():
            await database.write(partial(cards.sleep_those_due, now=clock.now()))
        return due_at

    while True:
        due_at = await retry(sweep, clock, on=(sqlite3.DatabaseError,))
        await clock.sleep(min(due_at - clock.now(), _LONGEST_SLEEP))
