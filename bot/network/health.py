"""GET /health: 200 while Telegram has been reached lately, and the database and the solver work."""

import math
import sqlite3
from contextlib import suppress

from aiohttp import web

from bot.network.contact import Contact
from bot.running.clock import Clock
from bot.running.uptime import Uptime
from bot.solver import Supervisor
from storage import receipts
from storage.database import Database
from storage.files import RESTORE, probe
from storage.trouble import Unwritable

LATELY = 180.0
# However often the route is asked, it writes no more than once in this many seconds.
_WRITE_EVERY = 1.0


class Health:
    def __init__(
        self, uptime: Uptime, contact: Contact, database: Database, solver: Supervisor, clock: Clock
    ) -> None:
        self._solver = solver
        self._contact, self._database, self._clock = contact, database, clock
        self._uptime, self._written_at = uptime, -math.inf

    async def report(self, _: web.Request) -> web.Response:
        await self._try_the_database()
        damage = f"The database is damaged. {RESTORE}" if self._database.is_damaged else None
        solver = "The solver is out of order." if self._solver.is_out_of_order else None
        faults = list(filter(None, (self._uptime.down_because or self._telegram(), damage, solver)))
        return web.Response(status=503 if faults else 200, text="\n".join(faults or ["ok"]) + "\n")

    def _telegram(self) -> str | None:
        reached_at = self._contact.reached_at
        recent = reached_at is not None and self._clock.tick() - reached_at <= LATELY
        return None if recent else "Telegram has not been reached lately."

    async def _try_the_database(self) -> None:
        """Read and write once. `Database` reports any trouble, which the route then shows."""
        if not self._uptime.down_because and self._clock.tick() - self._written_at >= _WRITE_EVERY:
            self._written_at = self._clock.tick()
            with suppress(sqlite3.DatabaseError, Unwritable):
                await self._database.read(probe)
                await self._database.write(receipts.add_blank)
