"""Copies the database into one file, also while it is being written to."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from storage.files import open_to_read

_COMPANIONS = ("-wal", "-shm", "-journal", ".lock")
_SQLITE_HEADER = b"SQLite format 3\0"


class BackupFailed(Exception):
    """Says why. Whatever was at the target is as it was."""


def back_up(database: Path, target: Path) -> None:
    """Write a checked copy of one moment, readable by its owner alone, or change nothing."""
    with closing(open_to_read(database)) as source:
        try:
            real_target = Path(os.path.realpath(target))
            if objection := _objection(database.resolve(), real_target):
                raise BackupFailed(f"Cannot back up to {target}: {objection}.")
            _copy(source, real_target)
        except OSError as error:
            raise BackupFailed(f"Cannot back up to {target}: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise BackupFailed(f"Cannot back up {database} to {target}: {error}.") from error


def _objection(database: Path, target: Path) -> str | None:
    for own in (database, *_companions(database)):
        if target == own or (target.exists() and own.exists() and target.samefile(own)):
            return "that is the live database, or one of its files"
    if not target.parent.is_dir():
        return f"there is no folder {target.parent}"
    # It may be another bot's, and SQLite would apply its journal to the copy.
    if any(companion.exists() for companion in _companions(target)):
        return "a database of that name is, or was, in use"
    if not target.exists():
        return None
    if not target.is_file():
        return "give the name of a file, not of a folder or a device"
    with target.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) not in {b"", _SQLITE_HEADER}:
            return "a file of that name exists, and is not a backup"
    return None


def _companions(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in _COMPANIONS]


def _copy(source: sqlite3.Connection, target: Path) -> None:
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".backup-", suffix=".part")
    os.close(descriptor)
    draft = Path(name)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            # In a single step, which sees one moment and does not hold up the bot's writes.
            source.backup(copy)
            # The copy inherits WAL mode, in which even reading it leaves files beside it.
            copy.execute("PRAGMA journal_mode = DELETE")
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("the database is damaged")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        for leftover in (draft, *_companions(draft)):
            leftover.unlink(missing_ok=True)
