"""Taking the bot down when it cannot work, and bringing it back.

The bot is up while it can receive updates and save them. It comes back by starting its loops
exactly as at a fresh start, so there is no separate code for recovery.
"""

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
    """An error that ends the program. Its message is one line on what is wrong and what to do."""


class Uptime:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.down_because: str | None = None
        self._went_down = asyncio.Event()
        self._fatal_error: CannotRun | None = None

    def fall(self, reason: str) -> None:
        self.down_because = reason
        self._went_down.set()

    async def keep_up(
        self, serve: Callable[[], Awaitable[None]], try_a_write: Callable[[], Awaitable[None]]
    ) -> None:
        """Run `serve`, which returns when the bot goes down. Run it again once a write works."""
        failures = 0
        while True:
            started_at = self._clock.tick()
            await serve()
            failures = 1 if self._clock.tick() - started_at > _STEADY_AFTER else failures + 1
            while self.down_because:
                await self._clock.sleep(growing_pause(failures, _LONGEST_PAUSE))
                try:
                    # Waiting would not mend a damaged database, so damage does not keep the bot
                    # down.
                    with suppress(sqlite3.DatabaseError):
                        await try_a_write()
                    self.down_because = None
                except Unwritable:
                    failures += 1
            self._went_down.clear()
            log.info("Serving again")

    async def watch_over(self, *loops: asyncio.Task[None]) -> None:
        """Wait until the bot goes down, and then end all the loops.

        A loop that raises takes the bot down.

        This is not a `TaskGroup`, because before Python 3.13 a group loses a cancellation that
        comes just as one of its tasks fails. The bot would then ignore a request to stop.
        """
        went_down = asyncio.create_task(self._went_down.wait())
        for loop in loops:
            loop.add_done_callback(self._ended)
        try:
            await asyncio.wait([went_down])
        finally:
            for task in (went_down, *loops):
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
            # A loop that ends with `Unwritable` does not come here, since that is a
            # `BaseException`. In that case the database has already taken the bot down.
            log.error("A loop of the bot's failed, and starts again", exc_info=error)
            self.fall("A loop of the bot's failed: see the log.")
