"""What a database error means: whether waiting may help, or a person must step in."""

import sqlite3
from enum import Enum, auto


class Unwritable(BaseException):
    """Nothing can be saved for now, so the bot is going down.

    Like a cancellation, this is a `BaseException`, which no `except Exception` catches. So the
    update is not confirmed and nobody gets an apology, and Telegram delivers the update again
    later.
    """


class Vanished(sqlite3.DatabaseError):
    """The files that are open are no longer the ones at the database's path."""


class Trouble(Enum):
    BUSY = auto()  # another process holds the write lock
    DISK = auto()  # it is full, or fails
    VANISHED = auto()
    DAMAGED = auto()


_BY_CODE = {
    sqlite3.SQLITE_BUSY: Trouble.BUSY,
    sqlite3.SQLITE_LOCKED: Trouble.BUSY,
    sqlite3.SQLITE_PROTOCOL: Trouble.BUSY,
    sqlite3.SQLITE_FULL: Trouble.DISK,
    sqlite3.SQLITE_IOERR: Trouble.DISK,
    sqlite3.SQLITE_READONLY: Trouble.DISK,
    sqlite3.SQLITE_CANTOPEN: Trouble.DISK,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
}


def trouble_of(error: BaseException) -> Trouble | None:
    """The trouble behind an error, or None if the error is not the files' or the disk's fault."""
    if isinstance(error, Vanished):
        return Trouble.VANISHED
    return _BY_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
