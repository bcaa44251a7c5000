"""The loop that looks after the database's files while the bot is up.

Within seconds of a change, it moves that change into the main file, so that this one file holds
everything and the write-ahead log holds nothing erased. It keeps trying while another program or a
full disk is in the way. After an erasure it also runs a VACUUM, when nobody is playing.
"""

import logging
import math
from functools import partial

from bot.running.clock import Clock
from storage import upkeep
from storage.database import Database

log = logging.getLogger(__name__)

_ROUND_SECONDS = 5
# Every chat waits for a VACUUM, so it is run only after this many seconds without a change.
_QUIET_SECONDS = 30


async def look_after(database: Database, clock: Clock) -> None:
    """Tidy the files after each change, and at the start, as the last run may have left work."""
    changed_at = rested_at = clock.tick()
    is_failing = False
    while True:
        database.changed.clear()
        await clock.sleep(_ROUND_SECONDS)
        now = clock.tick()
        if database.changed.is_set():
            changed_at = now
        # A bot that has had no quiet moment for a whole day cannot wait for one any longer.
        may_vacuum = now - changed_at >= _QUIET_SECONDS or now - rested_at >= upkeep.DAY
        try:
            rest = await _round(database, clock, may_vacuum)
        except Exception as error:
            if not is_failing:
                log.warning(
                    "The database's files could not be tidied (%s). It is tried again later.", error
                )
            is_failing = True
            continue
        is_failing = False
        if rest:
            await clock.sleep(rest, until=database.changed)
            changed_at = rested_at = clock.tick()


async def _round(database: Database, clock: Clock, may_vacuum: bool) -> float:
    """Do the work that is due. Returns the seconds until more is due, if nothing changes."""
    if not await database.maintain(upkeep.checkpoint):
        return 0
    wait = await database.maintain(partial(upkeep.seconds_to_vacuum, now=clock.now()))
    if wait == 0 and may_vacuum:
        await database.maintain(partial(upkeep.daily_vacuum, now=clock.now()))
    return math.inf if wait is None else wait
