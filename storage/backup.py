"""Copy the database into one file, also while the bot is writing to it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from time import strftime

from storage import facts, locks
from storage.files import APPLICATION_ID, companions, copy_pages, open_to_read

# The names of two facts that the migration to database 4 writes: the database's random id, and
# whether the database existed before ids did.
_ID, _OLDER_THAN_IDS = "database id", "older than ids"
_FIRST_WITH_AN_ID = 4
_SQLITE_HEADER = b"SQLite format 3\0"


class BackupFailed(Exception):
    """The message says why. A file that was already at the target has not been lost."""


def back_up(database: Path, target: Path, *, set_aside: bool = False) -> Path | None:
    """Write a consistent, checked copy of the database, which only its owner can read.

    The copy replaces nothing but an older backup of the same database. Any other database at the
    target is refused, or with `set_aside` is moved into a new folder, which is returned.
    """
    with closing(open_to_read(database)) as source:
        try:
            return _back_up(source, database.resolve(), Path(os.path.realpath(target)), set_aside)
        except BackupFailed as objection:
            raise BackupFailed(f"Cannot back up to {target}: {objection}.") from None
        except OSError as error:
            raise BackupFailed(f"Cannot back up to {target}: {error.strerror}.") from error
        except sqlite3.Error as error:
            raise BackupFailed(f"Cannot back up {database} to {target}: {error}.") from error


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    """Yield an empty file that only its owner can read, in the target's file system.

    The caller can rename it over the target in one step. Otherwise it is removed afterwards.
    """
    with TemporaryDirectory(dir=target.parent, prefix=".draft-") as folder:
        draft = Path(folder, "draft.db")
        draft.touch(mode=0o600)
        yield draft


def finish(draft: Path) -> None:
    """Check every page of a copy, and see that it is on the disk as a single file."""
    size = draft.stat().st_size
    with closing(sqlite3.connect(draft)) as copy:
        # A copy inherits WAL mode, in which even reading it leaves files beside it.
        copy.execute("PRAGMA journal_mode = DELETE")
        (page_size,) = copy.execute("PRAGMA page_size").fetchone()
        is_cut_short = size % page_size  # SQLite would read zeros for the rest
        if is_cut_short or copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("the database is damaged")
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def move_aside(files: list[Path]) -> Path:
    """Move the files into a new private folder beside them, and return that folder."""
    folder = Path(mkdtemp(dir=files[0].parent, prefix=strftime("replaced-%Y-%m-%d-")))
    try:
        for file in files:
            file.rename(folder / file.name)
    except BaseException:  # a database must stay with its write-ahead log
        for moved in list(folder.iterdir()):
            moved.rename(folder.parent / moved.name)
        folder.rmdir()
        raise
    return folder


def _back_up(
    source: sqlite3.Connection, database: Path, target: Path, set_aside: bool
) -> Path | None:
    _check_place(database, target)
    objection = _why_not_replace(target, source)
    if objection and not set_aside:
        raise BackupFailed(objection)
    with draft_beside(target) as draft:
        with closing(sqlite3.connect(draft)) as copy:
            copy_pages(source, copy)
        finish(draft)
        kept_in = move_aside([target]) if objection else None
        draft.replace(target)
    return kept_in


def _check_place(database: Path, target: Path) -> None:
    for own in (database, *companions(database), Path(f"{database}.lock")):
        if target == own or (target.exists() and own.exists() and target.samefile(own)):
            raise BackupFailed("that is the live database, or one of its files")
    if not target.parent.is_dir():
        raise BackupFailed(f"there is no folder {target.parent}")
    # Such files may belong to another bot's database, and SQLite would apply that database's
    # write-ahead log to our copy.
    if any(each.exists() for each in (*companions(target), Path(f"{target}.lock"))):
        raise BackupFailed("a database of that name is, or was, in use")
    if target.exists() and not target.is_file():
        raise BackupFailed("give the name of a file, not of a folder or a device")
    if locks.are_refused(target.parent):
        raise BackupFailed(
            f"its folder {locks.REFUSED}. Back up to a local disk, and copy that file there"
        )


def _why_not_replace(target: Path, source: sqlite3.Connection) -> str | None:
    if not target.exists() or target.stat().st_size == 0:
        return None
    not_a_backup = "a file of that name exists, and is not a backup"
    with target.open("rb") as file:
        if file.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
            return not_a_backup
    try:
        # `immutable` has SQLite leave no files beside a copy that was made in WAL mode.
        with closing(sqlite3.connect(f"{target.as_uri()}?immutable=1", uri=True)) as older:
            if older.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                return not_a_backup
            older_id = _id_of(older)
    except sqlite3.DatabaseError:
        return "that file is damaged, so it may be another database's backup. Give another name"
    if older_id == _id_of(source) or (older_id is None and facts.get(source, _OLDER_THAN_IDS)):
        return None
    return (
        "that file is the backup of another database, and its games would be lost. To play on "
        "with those games, use `pizza-marathon restore`. To back up these, give another name"
    )


def _id_of(db: sqlite3.Connection) -> str | None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    return str(facts.get(db, _ID)) if version >= _FIRST_WITH_AN_ID else None
