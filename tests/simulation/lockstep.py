"""Take threads, processes and real time away from the bot, so that a seed always runs the same."""

import asyncio
import sqlite3
from contextlib import contextmanager
from io import BytesIO
from unittest.mock import AsyncMock, Mock, patch

from PIL import Image

from bot.solver import Solver
from rules.strategy.players import choose
from rules.strategy.values import Account, Advice, Option, Review, TurningPoint
from rules.table.seats import Level

_real_connect = sqlite3.connect


@contextmanager
def lockstep(time, worker):
    """`time` replaces the event loop's, and `worker` the database's thread."""
    with (
        patch.object(asyncio.get_running_loop(), "time", time),
        patch.multiple("aiosqlite.core", SimpleQueue=lambda: worker, Thread=Mock()),
        patch("sqlite3.connect", _connect),
        patch.multiple(Solver, choose=_choose, advise=_advise, review=_review, chart=_chart()),
    ):
        yield


async def until_idle():
    """Return once no task can go on. It looks twice, since bytes may be crossing a socket."""
    loop, idle = asyncio.get_running_loop(), 0
    for _ in range(100_000):
        await asyncio.sleep(0)
        idle = 0 if loop._ready else idle + 1
        if idle == 2:
            return
    raise AssertionError("the bot never comes to rest")


class Worker:
    """Runs the database's jobs on the event loop. A job that `is_doomed` meets a bug instead."""

    def __init__(self):
        self.is_doomed = lambda: False

    def put_nowait(self, job):
        asyncio.get_running_loop().call_soon(self._run, *job)

    def _run(self, future, function):
        try:
            if self.is_doomed():
                raise RuntimeError("a planted bug")
            settle, outcome = future.set_result, function()
        except Exception as error:
            settle, outcome = future.set_exception, error
        if not future.done():
            settle(outcome)


def _connect(*args, **kwargs):
    """A connection that waits neither for a lock nor for the disk."""

    def keep_it_so(action, name, value, *_):
        is_setting = action == sqlite3.SQLITE_PRAGMA and value is not None
        waits = is_setting and name in ("busy_timeout", "synchronous")
        return sqlite3.SQLITE_IGNORE if waits else sqlite3.SQLITE_OK

    db = _real_connect(*args, **kwargs | {"timeout": 0})
    db.execute("PRAGMA synchronous = OFF")
    db.set_authorizer(keep_it_so)
    return db


# The solver's own tests judge its figures. Here only their way to the chat counts.


async def _choose(_, level, game):
    return choose(Level.BEGINNER, game)


async def _advise(_, game, begun=()):
    return Advice(Option(choose(Level.BEGINNER, game), 0.5), None, None, None, exact=False)


async def _review(_, record, chat_key):
    seats, mover = len(record.scores), record.turns[0].player
    even = 1 / seats
    chances = ((even,) * seats,) * (len(record.turns) + 1)
    accounts = (Account(even, 0, 0, 0, 0, even, None),) * seats
    return Review(chances, TurningPoint(0, mover, mover, even, even), accounts, exact=False)


def _chart():
    picture = BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    return AsyncMock(return_value=picture.getvalue())
