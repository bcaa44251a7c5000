"""Ways to make Telegram and the database fail."""

import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

from bot.demo.standin import ApiError, DroppedConnection
from storage import database

WRITING = {"sendMessage", "editMessageText", "editMessageReplyMarkup"}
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
            raise sqlite3.OperationalError("disk I/O error")
        return results

    with patch.object(database, "commit", commit):
        yield


def tamper(stage, sql, *values):
    with closing(sqlite3.connect(stage.database)) as db, db:
        db.execute(sql, values)
