"""When the bot last heard from players. Nobody's timer runs down while it cannot hear.

A hearing is a poll that came back and was saved. It proves that no tap made before it is still on
its way. Under a webhook, a `getWebhookInfo` that shows nothing wrong proves the same.
"""

import asyncio
import math
from contextlib import suppress
from functools import partial
from sqlite3 import Connection, DatabaseError

from bot.running.clock import Clock
from bot.timers.alarm import Alarm
from storage import facts, timers
from storage.database import Database

LISTEN_SECONDS = 5
_GAP_SECONDS = 15.0
_STOPPED_AT = "stopped at"


class Hearing:
    def __init__(self, database: Database, clock: Clock, alarm: Alarm) -> None:
        self._database, self._clock, self._alarm = database, clock, alarm
        self.at: float | None = None
        self._heard = asyncio.Event()

    async def note(self, now: float) -> None:
        """Note a hearing. After a long gap since the last, the timers get that time back."""
        if self.at is None or abs(now - self.at) > _GAP_SECONDS:
            try:
                await self._database.write(partial(self._make_up, now=now))
            # If the timers' rows are damaged, the hearing does not count. The bot goes on, and
            # skips nobody's turn.
            except DatabaseError:
                return
            self._alarm.rung.set()
        self.at = now
        self._heard.set()
        self._heard = asyncio.Event()

    async def wait_until(self, moment: float) -> float:
        """Return the time of the latest hearing.

        If that is before `moment`, wait for one more hearing first.
        """
        while self.at is None:
            await self._clock.sleep(math.inf, until=self._heard)
        if self.at < moment:
            await self._clock.sleep(math.inf, until=self._heard)
        return self.at

    async def is_needed(self) -> bool:
        """Whether any timer is running."""
        with suppress(DatabaseError):
            return bool(await self._database.read(partial(timers.soonest_due, most=1)))
        return False

    async def note_stop(self) -> None:
        """Save the last hearing, so that the next start knows how long the bot heard nothing."""
        if self.at is not None:
            await self._database.write(partial(facts.put, name=_STOPPED_AT, value=self.at))

    def _make_up(self, db: Connection, now: float) -> None:
        timers.make_up_for(db, facts.take(db, _STOPPED_AT) if self.at is None else self.at, now)
