"""The running bot's one connection.

A transaction is a plain function, run whole on aiosqlite's thread. So transactions cannot
interleave or be cancelled halfway, no lock is needed around a chat, and none can wait for the
network. Writes that queue up behind a commit share the next one.
"""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from storage.files import Unusable, open_to_write, rescue_path
from storage.trouble import Trouble, Vanished, trouble_of

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
_Write = tuple[Job[Any], asyncio.Future[Any]]
Tell = Callable[[Trouble, Exception], None]
# Every chat waits with us for another process's lock.
_WAIT_FOR_A_LOCK = "PRAGMA busy_timeout = 500"


class _JobFailed(Exception):
    def __init__(self, place: int, error: Exception) -> None:
        self.place, self.error = place, error


class Database(aiosqlite.Connection):
    """`tell` hears of each trouble that a read or a write meets."""

    def __init__(self, db: sqlite3.Connection, path: Path, tell: Tell | None) -> None:
        db.execute(_WAIT_FOR_A_LOCK)
        super().__init__(lambda: db, iter_chunk_size=64)
        self.path, self._tell = path, tell
        self.is_damaged = False
        self._files = self._identities()
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def read(self, job: Job[T]) -> T:
        """Run a job outside any transaction. It sees only what is committed."""
        try:
            # aiosqlite has no public way to run a function on its thread, so its version is capped.
            result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        except (sqlite3.Error, _JobFailed) as failure:
            error = failure.error if isinstance(failure, _JobFailed) else failure
            trouble = trouble_of(error)
            self.is_damaged |= trouble is Trouble.DAMAGED
            if trouble and self._tell:
                self._tell(trouble, error)
            raise
        return result

    async def changes_from_outside(self) -> int:
        """A number that changes when another process commits. Raises `Vanished` as a write does."""

        def look(db: sqlite3.Connection) -> int:
            self._require_files()
            return int(db.execute("PRAGMA data_version").fetchone()[0])

        return await self.read(look)

    async def rescue(self) -> None:
        """Files that were deleted can be read for as long as they are open, so copy them out."""
        target = rescue_path(self.path)

        def copy(db: sqlite3.Connection) -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            target.touch(mode=0o600)
            with closing(sqlite3.connect(target)) as rescued:
                db.backup(rescued)

        await self.read(copy)

    async def write(self, job: Job[T], *, alone: bool = False) -> T:
        """Run a job and commit it, or leave no trace of it.

        It may run again if another that shares its commit fails, so it must touch nothing else.
        A full disk fails a commit as a whole, so a job that is likely to meet one goes `alone`.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        if alone:
            await self._write_together([(job, done)])
        else:
            self._waiting.append((job, done))
            self._writer = self._writer or asyncio.create_task(self._write_waiting())
        return await done

    async def close(self) -> None:
        try:
            if self._writer:
                await asyncio.shield(self._writer)
        finally:  # left open, its thread would keep the process alive
            await super().close()

    async def _write_waiting(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            await self._write_together(batch)
        self._writer = None

    async def _write_together(self, batch: list[_Write]) -> None:
        try:
            results = await self.read(partial(self._commit, [job for job, _ in batch]))
        except _JobFailed as failed:  # all were rolled back, so the others can go again
            _fail([batch.pop(failed.place)], failed.error)
            self._waiting[:0] = batch
        except Exception as error:
            # None is tried again, since a commit that reports failure may have taken effect.
            _fail(batch, error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                if not done.done():
                    done.set_result(result)

    def _commit(self, jobs: Sequence[Job[T]], db: sqlite3.Connection) -> list[T]:
        self._require_files()
        return commit(db, jobs)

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
    _begin(db)
    try:
        results: list[T] = []
        for place, job in enumerate(jobs):
            try:
                results.append(job(db))
            except Exception as error:
                raise _JobFailed(place, error) from None
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise
    return results


def _begin(db: sqlite3.Connection) -> None:
    """Once another process's lock has outlasted our wait, go on without it until it is free.

    Jobs that only read then succeed, and those that write fail at once.
    """
    try:
        db.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:
        if trouble_of(error) is not Trouble.BUSY:
            raise
        db.execute("PRAGMA busy_timeout = 0")
        db.execute("BEGIN")
    else:
        db.execute(_WAIT_FOR_A_LOCK)


def _fail(writes: list[_Write], error: Exception) -> None:
    for _, done in writes:
        if not done.done():
            done.set_exception(error)


@asynccontextmanager
async def opened(path: Path, tell: Tell | None = None) -> AsyncIterator[Database]:
    """The database, for this process alone. The system frees the lock if the process dies."""
    path = _with_its_folder(path)
    lock = FileLock(f"{path}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise Unusable(f"Another copy of the bot is already running on {path}.") from None
    except OSError as error:
        raise _cannot_write(path, error) from None
    try:
        # It is opened first, since aiosqlite does not wait for its thread if opening fails there.
        async with Database(open_to_write(path), path, tell) as database:
            assert isinstance(database, Database)
            yield database
    finally:
        lock.release()


def _with_its_folder(path: Path) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        return path.resolve()
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> Unusable:
    return Unusable(f"Cannot write in {path.parent}: {error.strerror}. Check DATABASE_PATH.")
