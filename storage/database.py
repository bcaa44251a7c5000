"""The running bot's one connection.

A job is a plain function of the connection, and runs from start to end on aiosqlite's thread. So
transactions cannot interleave, be cancelled halfway or wait for the network, and a chat needs no
lock. Jobs that arrive while the thread is busy are handed to it as one batch, and a batch of writes
shares one commit.
"""

import asyncio
import errno
import os
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from storage import erasure, locks, upkeep
from storage.files import Unusable, locks_refused, open_to_write, rescue_path
from storage.trouble import Trouble, Unwritable, Vanished, trouble_of

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
Tell = Callable[[Trouble, Exception], None]
# How long the bot waits for another process's lock before it goes down. Every chat waits with it.
BUSY_MILLISECONDS = 2000


class _JobFailed(Exception):
    def __init__(self, index: int, error: Exception) -> None:
        self.index, self.error = index, error


class _Queue:
    """Collects jobs while the thread is busy, and then runs them there as one batch."""

    def __init__(self, run: Callable[[list[Job[Any]]], Awaitable[list[Any]]]) -> None:
        self._run = run
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self.runner: asyncio.Task[None] | None = None

    def add(self, job: Job[T]) -> asyncio.Future[T]:
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        self.runner = self.runner or asyncio.create_task(self._run_waiting())
        return done

    async def _run_waiting(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            try:
                results = await self._run([job for job, _ in batch])
            except _JobFailed as failed:  # the batch was rolled back, so its other jobs run again
                _fail(batch.pop(failed.index)[1], failed.error)
                self._waiting[:0] = batch
            except (Exception, Unwritable) as error:
                for _, done in batch:
                    _fail(done, error)
            else:
                for (_, done), result in zip(batch, results, strict=True):
                    if not done.done():
                        done.set_result(result)
        self.runner = None


class Database(aiosqlite.Connection):
    """Runs jobs on the connection. `tell` is called with each `Trouble` that a job meets.

    The read or write then raises `Unwritable`, or SQLite's own error if the trouble is damage.
    """

    def __init__(self, db: sqlite3.Connection, path: Path, tell: Tell | None) -> None:
        db.execute(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
        super().__init__(lambda: db, iter_chunk_size=64)
        self.path, self._tell = path, tell
        self.is_damaged = False
        self.changed = asyncio.Event()  # set by a write, ours or another process's
        self._owed_clean_up: str | None = None
        self._data_version: int | None = None
        self._files = self._identities()
        self._reads = _Queue(lambda jobs: self._on_thread(partial(_run_each, jobs=jobs)))
        self._writes = _Queue(lambda jobs: self._on_thread(partial(self._commit, jobs=jobs)))

    async def read(self, job: Job[T]) -> T:
        """Run a job outside any transaction. It sees only what is committed."""
        return await self._reads.add(job)

    async def write(self, job: Job[T]) -> T:
        """Run a job and commit it, or leave no trace of it.

        The job runs again if another that shares its commit fails, so it must change nothing
        outside the database.
        """
        try:
            return await self._writes.add(job)
        finally:
            self.changed.set()

    async def maintain(self, job: Job[T]) -> T:
        """Run a job outside any transaction.

        A failure is raised as it is and not reported as `Trouble`, so it does not take the bot
        down.
        """
        # aiosqlite has no public way to run a function on its thread, so its version is capped.
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def changes_from_outside(self) -> int:
        """Return a number that changes whenever another process commits.

        Like a write, this reports trouble if the database's files have been deleted.
        """

        def look(db: sqlite3.Connection) -> int:
            self._require_files()
            return int(db.execute("PRAGMA data_version").fetchone()[0])

        version = await self._on_thread(look)
        if self._data_version not in {None, version}:
            self.changed.set()
        self._data_version = version
        return version

    async def rescue(self) -> None:
        """Copy a deleted database to `rescue_path`, which works for as long as it is still open."""
        target = rescue_path(self.path)

        def copy(db: sqlite3.Connection) -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.touch(mode=0o600)
            with closing(sqlite3.connect(target)) as rescued:
                db.backup(rescued)
            # Empty the write-ahead log, or SQLite would apply it to whatever file now has the
            # database's name.
            upkeep.checkpoint(db)

        await self._on_thread(copy)

    async def close(self) -> None:
        try:
            for queue in (self._writes, self._reads):
                if queue.runner:
                    await asyncio.shield(queue.runner)
        finally:  # left open, its thread would keep the process alive
            await super().close()

    async def _on_thread(self, job: Job[T]) -> T:
        try:
            return await self.maintain(job)
        except (sqlite3.Error, _JobFailed) as failure:
            error = failure.error if isinstance(failure, _JobFailed) else failure
            trouble = trouble_of(error)
            self.is_damaged |= trouble is Trouble.DAMAGED
            if trouble and self._tell:
                self._tell(trouble, error)
            if trouble in {None, Trouble.DAMAGED}:
                raise
            raise Unwritable(error) from error

    def _commit(self, db: sqlite3.Connection, jobs: Sequence[Job[T]]) -> list[T]:
        self._require_files()
        results = commit(db, jobs)
        # After an erasure, empty the write-ahead log at once, so that the name has left it before
        # the person is told "Done". If that fails, `bot/running/upkeep.py` tries again.
        with suppress(sqlite3.Error):
            if (owed := erasure.owed_clean_up(db)) not in {None, self._owed_clean_up}:
                self._owed_clean_up = owed
                upkeep.checkpoint(db)
        return results

    def _require_files(self) -> None:
        """SQLite would go on writing to a deleted file without a word."""
        if self._identities() != self._files:
            raise Vanished("its files were deleted or replaced")

    def _identities(self) -> list[tuple[int, int] | None]:
        return [_identity(f"{self.path}{suffix}") for suffix in ("", "-wal", "-shm")]


def _identity(path: str) -> tuple[int, int] | None:
    try:
        found = os.stat(path)  # noqa: PTH116 - it runs for every commit, and pathlib is slower
    except OSError:
        return None
    return found.st_dev, found.st_ino


def commit(db: sqlite3.Connection, jobs: Sequence[Job[T]]) -> list[T]:
    db.execute("BEGIN IMMEDIATE")
    try:
        results = _run_each(db, jobs)
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise
    return results


def _run_each(db: sqlite3.Connection, jobs: Sequence[Job[T]]) -> list[T]:
    results: list[T] = []
    for index, job in enumerate(jobs):
        try:
            results.append(job(db))
        except Exception as error:
            raise _JobFailed(index, error) from None
    return results


def _fail(done: asyncio.Future[Any], error: BaseException) -> None:
    if not done.done():
        done.set_exception(error)


@asynccontextmanager
async def opened(path: Path, tell: Tell | None = None) -> AsyncIterator[Database]:
    """Open the database, and keep every other copy of the bot off it meanwhile."""
    with reserved(path) as path:
        # We open the connection ourselves, because aiosqlite does not wait for its thread to end if
        # opening fails on that thread.
        async with Database(open_to_write(path), path, tell) as database:
            assert isinstance(database, Database)
            yield database


@contextmanager
def reserved(path: Path) -> Iterator[Path]:
    """Keep every other bot off the database, and give its real path.

    The system frees the lock if this process dies.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path = path.resolve()
        lock = FileLock(f"{path}.lock")
        lock.acquire(blocking=False)
    except OSError as error:  # filelock's `Timeout` is an `OSError` too
        if error.errno == errno.ENOLCK or locks.are_refused(path.parent):
            raise locks_refused(path) from None
        if isinstance(error, Timeout):
            raise Unusable(
                f"Another copy of the bot is already running on {path}. Stop it first."
            ) from None
        raise Unusable(
            f"Cannot write in {path.parent}: {error.strerror}. Check DATABASE_PATH."
        ) from None
    try:
        yield path
    finally:
        lock.release()
