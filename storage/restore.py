"""Put a backup in the database's place, and keep the files that were there."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

from storage import locks
from storage.backup import draft_beside, finish, move_aside
from storage.database import reserved
from storage.files import (
    APPLICATION_ID,
    MIGRATIONS,
    companions,
    copy_pages,
    rescue_path,
    up_to_date,
)


class RestoreFailed(Exception):
    """The message says why. The database is as it was."""


def restore(backup: Path | BinaryIO, database: Path) -> Path | None:
    """Return the new folder that holds the replaced files, or None if there were none.

    The backup is not migrated, so that the version which wrote it can still be started on it.
    """
    name = backup.absolute() if isinstance(backup, Path) else "standard input"
    with reserved(database) as database:
        try:
            return _restore(backup, database)
        except (RestoreFailed, sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise RestoreFailed(f"Cannot restore {name}: {cause}. Nothing is changed.") from None


def _restore(backup: Path | BinaryIO, database: Path) -> Path | None:
    if database.is_dir():
        raise RestoreFailed("DATABASE_PATH is a folder")
    if isinstance(backup, Path) and database.exists() and backup.samefile(database):
        raise RestoreFailed("it is the database itself")
    if locks.are_refused(database.parent):
        raise RestoreFailed(f"the folder {database.parent} {locks.REFUSED}")
    with draft_beside(database) as draft:
        _copy(backup, draft)
        _check(draft)
        # A rescued file goes too, since the bot does not start while it is there.
        in_the_way = (*companions(database), database, rescue_path(database))
        replaced = [file for file in in_the_way if file.exists()]
        kept_in = move_aside(replaced) if replaced else None
        draft.replace(database)
    return kept_in


def _copy(backup: Path | BinaryIO, draft: Path) -> None:
    if not isinstance(backup, Path):
        with draft.open("wb") as file:
            shutil.copyfileobj(backup, file)
    elif Path(f"{backup.resolve()}-wal").exists():
        # This is a database that was in use, and its newest moves may be only in its write-ahead
        # log.
        with (
            closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            copy_pages(source, copy)
    else:
        with backup.open("rb") as file:
            _copy(file, draft)


def _check(draft: Path) -> None:
    if draft.stat().st_size == 0:
        raise RestoreFailed("it is empty")
    finish(draft)
    with closing(sqlite3.connect(draft)) as db:
        if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise RestoreFailed("it is not a Pizza Marathon database")
        if db.execute("PRAGMA user_version").fetchone()[0] > len(MIGRATIONS):
            raise RestoreFailed("a newer Pizza Marathon wrote it, so upgrade the bot first")
        with up_to_date(db):
            pass  # migrating a temporary copy proves that the bot can migrate it
