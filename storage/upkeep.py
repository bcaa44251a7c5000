"""Keep the database's files whole, and free of what has been erased.

SQLite saves a change by adding it to the write-ahead log, the `-wal` file. Until a checkpoint, the
main file lacks that change, and both files keep older versions of the changed pages. A deleted
row is overwritten, but a stale copy of it can stay in the unused part of a page until a VACUUM.

None of these functions can run inside a transaction.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from sqlite3 import Connection

from storage import erasure, facts

DAY = 24 * 3600
_LAST_VACUUM = "last vacuum"


def checkpoint(db: Connection) -> bool:
    """Move the log into the main file and empty it. False if another program is in the way."""
    with _without_waiting(db):
        is_blocked, _, _ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not is_blocked


def seconds_to_vacuum(db: Connection, now: float) -> float | None:
    """How long until a day has passed since the last VACUUM, or None if no VACUUM is owed."""
    if not erasure.owed_clean_up(db):
        return None
    since = now - (facts.get(db, _LAST_VACUUM) or 0)
    return DAY - since if 0 <= since < DAY else 0


def daily_vacuum(db: Connection, now: float) -> None:
    """Run a VACUUM. Its time is saved first, so that even a failed one is tried once a day."""
    with _without_waiting(db):
        facts.put(db, _LAST_VACUUM, now)
        vacuum(db)


def vacuum(db: Connection) -> None:
    """Write the whole database afresh, which leaves no unused space."""
    try:
        db.execute("VACUUM")
        erasure.note_clean_up(db)
    finally:  # a VACUUM writes through the log, and a failed one may have filled the disk
        checkpoint(db)


@contextmanager
def _without_waiting(db: Connection) -> Iterator[None]:
    """Fail at once on another program's lock, since waiting would hold up every chat."""
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {patience}")
