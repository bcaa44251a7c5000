"""Ways to make Telegram and the database fail."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.demo.standin import ApiError, DroppedConnection
from storage import database

WRITING = {"sendMessage", "sendPhoto", "editMessageText", "editMessageReplyMarkup"}
BEFORE, AFTER = "before", "after"


def writes(stage, place=None):
    """The sends and edits so far, failed ones included."""
    calls = (call for call in stage.telegram.calls if call.method in WRITING)
    return [call for call in calls if place is None or call.chat == place.chat.id]


def failing_calls(when):
    """A hook. `when(call)` says whether a call fails BEFORE or AFTER it takes effect, or not."""

    async def hook(call, take_effect):
        moment = when(call)
        if moment == BEFORE:
            raise ApiError.outage()
        if moment == AFTER:
            await take_effect()
            raise DroppedConnection

    return hook


def once(method, moment):
    moments = iter([moment])
    return failing_calls(lambda call: next(moments, None) if call.method == method else None)


@contextmanager
def failing_commits(when):
    """`when()` says whether the next commit fails BEFORE or AFTER it takes effect, or not."""
    real = database.commit

    def commit(db, jobs):
        moment = when()
        results = None if moment == BEFORE else real(db, jobs)
        if moment:
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = sqlite3.SQLITE_IOERR
            raise error
        return results

    with patch.object(database, "commit", commit):
        yield


def tamper(stage, sql, *values):
    with closing(sqlite3.connect(stage.database)) as db, db:
        db.execute(sql, values)


@contextmanager
def locked(stage):
    with closing(sqlite3.connect(stage.database, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full_disk(stage, room=0):
    """The log can grow by only so many bytes. As on a real disk, it is the commit that fails."""
    resource = pytest.importorskip("resource")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    most = Path(f"{stage.database}-wal").stat().st_size + room
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def zero_first_page(stage, table):
    """In a process of its own, since closing the file here would release the bot's locks on it."""
    script = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
(page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", sys.argv[2:]).fetchone()
(size,) = db.execute("PRAGMA page_size").fetchone()
db.close()
with open(sys.argv[1], "r+b") as file:
    file.seek((page - 1) * size)
    file.write(bytes(size))
"""
    subprocess.run([sys.executable, "-c", script, stage.database, table], check=True)
