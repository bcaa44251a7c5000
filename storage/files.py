"""Open a database file: know it for ours, refuse what is not, and bring it up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from storage.trouble import Trouble, trouble_of

APPLICATION_ID = int.from_bytes(b"Pzza")
# A released script is never edited: a change to the schema is the next file.
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
RESTORE = "Restore a backup: see docs/operating.md."


class Unusable(Exception):
    """The file cannot serve as the database. The message says why, and what to do."""


def open_to_write(path: Path, migrations: Sequence[Path] = MIGRATIONS) -> sqlite3.Connection:
    """Open the database, creating or migrating it as needed."""
    with _explained(path):
        if rescue_path(path).exists():
            raise Unusable(
                f"{path} was deleted or replaced while the bot ran. {after_rescue(path)}"
            )
        if Path(f"{path}-wal").exists() and path.exists():
            # Closing a writer folds the log into the file, which must not happen to a refused one.
            with closing(_connect(path, "ro")) as reader:
                _version(reader, path, len(migrations))
        if not path.exists():
            path.touch(mode=0o600)  # it will hold names, and the seeds of running games
        connection = _connect(path, "rw")
        try:
            version = _version(connection, path, len(migrations))
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            for number, script in enumerate(migrations[version:], version + 1):
                connection.executescript(
                    f"BEGIN IMMEDIATE; {script.read_text(encoding='utf-8')};"
                    f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
                    "COMMIT;"
                )
            probe(connection)
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA secure_delete = ON")  # an erased name leaves no bytes
        except BaseException:
            connection.close()
            raise
        return connection


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open the database beside a bot that may be running. It is never created or changed."""
    return _open_beside(path, "ro", oldest=1)


def open_to_change(path: Path) -> sqlite3.Connection:
    """The same, for a small change. It is not migrated, since an older bot may be using it."""
    return _open_beside(path, "rw", oldest=2)  # the first with a table of blocks


def probe(db: sqlite3.Connection) -> None:
    """Read the first row of each table from the disk. That takes no longer as they grow."""
    db.execute("PRAGMA shrink_memory")
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        db.execute(f"SELECT * FROM {table} NOT INDEXED LIMIT 1").fetchall()  # noqa: S608


def rescue_path(path: Path) -> Path:
    return Path(f"{path}.rescued")


def after_rescue(path: Path) -> str:
    """What to do next. SQLite would apply a log that is left over to whatever file is there."""
    return (
        f"{rescue_path(path)} has its games. First delete any -wal and -shm files. Then give that "
        "file the database's name to carry on with those games, or move it away to do without."
    )


def _open_beside(path: Path, mode: str, oldest: int) -> sqlite3.Connection:
    with _explained(path):
        if not path.exists():
            raise Unusable(f"There is no database at {path.resolve()}. Check DATABASE_PATH.")
        connection = _connect(path, mode)
        try:
            version = _version(connection, path, len(MIGRATIONS))
            if version == 0:
                raise Unusable(f"{path.resolve()} is empty: the bot has not used it yet.")
            if version < oldest:
                raise Unusable(f"{path.resolve()} is from an older version. Start the bot first.")
        except BaseException:
            connection.close()
            raise
        return connection


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def _version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    owner, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise _foreign(path)
    if version > newest:
        raise Unusable(
            f"{path.resolve()} was written by a newer Pizza Marathon (schema {version}, this one "
            f"knows {newest}) and is left untouched. Upgrade the bot, or restore a backup."
        )
    return int(version)


def _foreign(path: Path) -> Unusable:
    return Unusable(
        f"{path.resolve()} is not a Pizza Marathon database and is left untouched. "
        "Point DATABASE_PATH at another file."
    )


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _foreign(path) from None
        if trouble_of(error) is Trouble.DAMAGED:
            raise Unusable(f"{path.resolve()} is damaged ({error}). {RESTORE}") from None
        if trouble_of(error) is Trouble.BUSY:
            raise Unusable(
                f"Another program holds the write lock on {path.resolve()}. Close it first."
            ) from None
        cause = "it is a folder" if path.is_dir() else getattr(error, "strerror", None) or error
        raise Unusable(
            f"Cannot open the database {path.resolve()}: {cause}. Check DATABASE_PATH."
        ) from None
