"""GET /health: 200 while Telegram has been reached lately and the database is sound."""

import math
import sqlite3

from aiohttp import web

from bot.clock import Clock
from bot.network.contact import Contact
from storage import receipts
from storage.database import Database
from storage.files import RESTORE, probe

LATELY = 180.0
# However often the route is asked, it writes no more than once in so many seconds.
_WRITE_EVERY = 1.0


class Health:
    def __init__(self, contact: Contact, database: Database, clock: Clock) -> None:
        self._contact, self._database, self._clock = contact, database, clock
        self._written_at = -math.inf

    async def report(self, _: web.Request) -> web.Response:
        faults = [fault for fault in (self._telegram(), await self._disk()) if fault]
        return web.Response(status=503 if faults else 200, text="\n".join(faults or ["ok"]) + "\n")

    def _telegram(self) -> str | None:
        reached_at = self._contact.reached_at
        recent = reached_at is not None and self._clock.tick() - reached_at <= LATELY
        return None if recent else "Telegram has not been reached lately."

    async def _disk(self) -> str | None:
        if self._clock.tick() - self._written_at >= _WRITE_EVERY:
            try:
                await self._database.read(probe)
                await self._database.write(receipts.add_blank, alone=True)
                self._written_at = self._clock.tick()
            except sqlite3.Error as error:
                if not self._database.is_damaged:
                    return f"The database cannot be written: {error}."
        return f"The database is damaged. {RESTORE}" if self._database.is_damaged else None
