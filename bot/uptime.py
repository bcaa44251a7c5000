"""The bot is up while it can hear updates and save them. It comes back the way that it starts."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.clock import Clock
from bot.retry import backoff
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

    def fall(self, reason: str) -> None:
        self.down_because = reason
        self._fallen.set()

    async def until_down(self) -> None:
        await self._fallen.wait()
        raise Unwritable

    async def keep_up(
        self, serve: Callable[[], Awaitable[None]], try_a_write: Callable[[], Awaitable[None]]
    ) -> None:
        """Serve for ever, or until `CannotRun`."""
        falls = 0
        while True:
            started_at = self._clock.tick()
            await self._until_it_fails(serve)
            falls = 1 if self._clock.tick() - started_at > _STEADY_AFTER else falls + 1
            while self.down_because:
                await self._clock.sleep(backoff(falls, _LONGEST_PAUSE))
                try:
                    with suppress(sqlite3.DatabaseError):  # no waiting would mend damage
                        await try_a_write()
                    self.down_because = None
                except Unwritable:
                    falls += 1
            self._fallen.clear()
            log.info("Serving again")

    async def _until_it_fails(self, serve: Callable[[], Awaitable[None]]) -> None:
        try:
            await serve()
        except BaseExceptionGroup as failures:
            if refusals := failures.subgroup(CannotRun):
                raise refusals.exceptions[0] from None
            if bugs := failures.subgroup(Exception):
                log.error("A loop of the bot's failed, and starts again", exc_info=bugs)
                self.fall("A loop of the bot's failed: see the log.")
