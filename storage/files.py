"""Open a database file: check that it is ours, and migrate it to the newest schema."""

import hmac
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from storage import locks, upkeep
from storage.trouble import Trouble, trouble_of

APPLICATION_ID = int.from_bytes(b"Pzza")
# A released script is never edited: a change to the schema is the next file.
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
RESTORE = "Restore a backup with `pizza-marathon restore`."
OLDEST_SQLITE = (3, 35)  # the first that can drop a column


class Unusable(Exception):
    """The file cannot serve as the database. The message says why, and what to do."""


def open_to_write(path: Path, migrations: Sequence[Path] = MIGRATIONS) -> sqlite3.Connection:
    """Open the database, creating or migrating it as needed."""
    require_sqlite()
    with _errors_as_unusable(path):
        if rescue_path(path).exists():
            raise Unusable(
                f"{path} was deleted or replaced while the bot ran. {after_rescue(path)}"
            )
        if Path(f"{path}-wal").exists() and path.exists():
            # Check the file through a read-only connection first. Closing a writing connection
            # moves the write-ahead log into the file, and a file that we cannot use must be left
            # untouched.
            with closing(_connect(path, "ro")) as reader:
                _version(reader, path, len(migrations))
        if not path.exists():
            path.touch(mode=0o600)  # it will hold names, and the seeds of running games
        connection = _connect(path, "rw")
        try:
            version = _version(connection, path, len(migrations))
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")
            # Deleted rows are overwritten, in migrations too. Not every SQLite does so by default.
            connection.execute("PRAGMA secure_delete = ON")
            _migrate(connection, migrations, version)
            if 0 < version < len(migrations):
                # Free pages may still hold rows that a migration dropped. If the VACUUM fails, it
                # is still owed, and the running bot tries again.
                with suppress(sqlite3.Error):
                    upkeep.vacuum(connection)
            probe(connection)
            connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            connection.close()
            raise
        return connection


def open_to_read(path: Path) -> sqlite3.Connection:
    """Open the database beside a bot that may be running. It is never created or changed."""
    return _open_beside(path, "ro", oldest=1)


def open_to_change(path: Path) -> sqlite3.Connection:
    """Open the database for a small change, unmigrated, since an older bot may be using it."""
    return _open_beside(path, "rw", oldest=2)  # database 2 is the first that has blocks


@contextmanager
def up_to_date(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    """The database itself if it has the newest schema, and otherwise a migrated copy of it."""
    if db.execute("PRAGMA user_version").fetchone()[0] == len(MIGRATIONS):
        yield db
        return
    require_sqlite()
    # An empty name gives a private temporary file, which is deleted with its connection.
    with closing(sqlite3.connect("", isolation_level=None)) as copy:
        copy_pages(db, copy)
        _migrate(copy, MIGRATIONS, copy.execute("PRAGMA user_version").fetchone()[0])
        yield copy


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copy in a single step, which sees one moment and does not hold up the bot's writes."""

    def stop_if_locked(status: int, _remaining: int, _total: int) -> None:
        # Python would retry for ever, ignoring Ctrl-C.
        if status == sqlite3.SQLITE_BUSY:
            raise sqlite3.OperationalError("another program keeps the database locked")

    source.backup(target, progress=stop_if_locked)


def require_sqlite() -> None:
    """Refuse an SQLite that cannot run our migrations, before it has touched any file."""
    try:
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("SELECT json('1')")
        lacks = "is too old" if sqlite3.sqlite_version_info < OLDEST_SQLITE else None
    except sqlite3.OperationalError:
        lacks = "has no JSON functions"
    if lacks:
        raise Unusable(
            f"This Python's SQLite, version {sqlite3.sqlite_version}, {lacks}. Pizza Marathon "
            f"needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or newer, with JSON. Upgrade the "
            "system, or use a Python that brings its own SQLite, as those that uv installs do."
        )


def probe(db: sqlite3.Connection) -> None:
    """Read the first row of each table from the disk, as a quick check for damage."""
    db.execute("PRAGMA shrink_memory")
    for (table,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        db.execute(f"SELECT * FROM {table} NOT INDEXED LIMIT 1").fetchall()  # noqa: S608


def companions(path: Path) -> list[Path]:
    """The files that SQLite may keep beside a database. They belong to that database alone."""
    return [Path(f"{path}{suffix}") for suffix in ("-wal", "-shm", "-journal")]


def rescue_path(path: Path) -> Path:
    return Path(f"{path}.rescued")


def after_rescue(path: Path) -> str:
    """Tell the host what to do about a rescued file."""
    return (
        f"{rescue_path(path)} has its games. To carry on with them, give that file to "
        "`pizza-marathon restore`. To do without them, restore a backup, or move that file away."
    )


def locks_refused(path: Path) -> Unusable:
    return Unusable(
        f"The folder {path.resolve().parent} {locks.REFUSED}, and the database needs them. "
        "Point DATABASE_PATH at a local disk."
    )


def _migrate(connection: sqlite3.Connection, migrations: Sequence[Path], version: int) -> None:
    """Run the missing migrations in one transaction.

    After a failure the file is unchanged, so the old release can still open it.
    """
    if scripts := [script.read_text(encoding="utf-8") for script in migrations[version:]]:
        connection.create_function("hmac_sha256", 2, _hmac_sha256)
        connection.executescript(
            f"BEGIN IMMEDIATE; {';'.join(scripts)}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {len(migrations)}; COMMIT;"
        )


def _open_beside(path: Path, mode: str, oldest: int) -> sqlite3.Connection:
    with _errors_as_unusable(path):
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


def _hmac_sha256(key: bytes, text: str) -> bytes:
    """For the migrations that hash ids, since SQLite has no such function of its own."""
    return hmac.digest(key, text.encode(), "sha256")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def _version(connection: sqlite3.Connection, path: Path, newest: int) -> int:
    owner, version, tables = connection.execute(
        "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
        " FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise _not_our_database(path)
    if version > newest:
        raise Unusable(
            f"{path.resolve()} was written by a newer Pizza Marathon (schema {version}, this one "
            f"knows {newest}) and is left untouched. Upgrade the bot, or restore a backup."
        )
    return int(version)


def _not_our_database(path: Path) -> Unusable:
    return Unusable(
        f"{path.resolve()} is not a Pizza Marathon database and is left untouched. "
        "Point DATABASE_PATH at another file."
    )


@contextmanager
def _errors_as_unusable(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise _not_our_database(path) from None
        if trouble_of(error) is Trouble.DAMAGED:
            raise Unusable(f"{path.resolve()} is damaged ({error}). {RESTORE}") from None
        if locks.are_refused(path.resolve().parent):
            raise locks_refused(path) from None
        if trouble_of(error) is Trouble.BUSY:
            raise Unusable(
                f"Another program holds the write lock on {path.resolve()}. Close it first."
            ) from None
        cause = "it is a folder" if path.is_dir() else getattr(error, "strerror", None) or error
        raise Unusable(
            f"Cannot open the database {path.resolve()}: {cause}. Check DATABASE_PATH."
        ) from None
