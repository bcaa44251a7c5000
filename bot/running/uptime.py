"""The bot is up while it can hear updates and save them. It comes back the way that it starts."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.running.clock import Clock
from bot.running.retry import growing_pause
from storage.trouble import Unwritable

log = logging.getLogger(__name__)
_LONGEST_PAUSE = 8.0
_STEADY_AFTER = 60.0


class CannotRun(Exception):
    """One line that says what is wrong and what to do."""


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.down_because: str | None = None
        self._fallen = asyncio.Event()
        self._fatal_error: CannotRun | None = None

    def fall(self, reason: str) -> None:
        self.down_because = reason
        self._fallen.set()

    async def keep_up(
        self, serve: Callable[[], Awaitable[None]], try_a_write: Callable[[], Awaitable[None]]
    ) -> None:
        """Serve again each time that `serve` returns, as soon as a write works."""
        falls = 0
        while True:
            started_at = self._clock.tick()
            await serve()
            falls = 1 if self._clock.tick() - started_at > _STEADY_AFTER else falls + 1
            while self.down_because:
                await self._clock.sleep(growing_pause(falls, _LONGEST_PAUSE))
                try:
                    with suppress(sqlite3.DatabaseError):  # no waiting would mend damage
                        await try_a_write()
                    self.down_because = None
                except Unwritable:
                    falls += 1
            self._fallen.clear()
            log.info("Serving again")

    async def watch_over(self, *loops: asyncio.Task[None]) -> None:
        """Return once the bot is down, with all the loops ended. One that dies takes it down.

        Before Python 3.13, a `TaskGroup` would lose a stop that came at the same moment.
        """
        fallen = asyncio.create_task(self._fallen.wait())
        for loop in loops:
            loop.add_done_callback(self._ended)
        try:
            await asyncio.wait([fallen])
        finally:
            for task in (fallen, *loops):
                task.cancel()
            await asyncio.wait(loops)
        if self._fatal_error:
            raise self._fatal_error

    def _ended(self, loop: asyncio.Task[None]) -> None:
        error = None if loop.cancelled() else loop.exception()
        if isinstance(error, CannotRun):
            self._fatal_error = error
            self.fall(str(error))
        elif isinstance(error, Exception):
            # `Unwritable` is no `Exception`. The database has reported it, and the bot is down.
            log.error("A loop of the bot's failed, and starts again", exc_info=error)
            self.fall("A loop of the bot's failed: see the log.")
