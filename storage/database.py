"""The running bot's one connection.

A transaction is a plain function, run whole on aiosqlite's thread. So transactions cannot
interleave or be cancelled halfway, no lock is needed around a chat, and none can wait for the
network. Writes that queue up behind a commit share the next one.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite
from filelock import FileLock, Timeout

from storage.files import Unusable, open_to_write

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
_Write = tuple[Job[Any], asyncio.Future[Any]]


class _JobFailed(Exception):
    def __init__(self, place: int, error: Exception) -> None:
        self.place, self.error = place, error


class Database(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(lambda: open_to_write(path), iter_chunk_size=64)
        self._waiting: list[_Write] = []
        self._writer: asyncio.Task[None] | None = None

    async def read(self, job: Job[T]) -> T:
        """Run a job outside any transaction. It sees only what is committed."""
        # aiosqlite has no public way to run a function on its thread, hence the cap on its version.
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def write(self, job: Job[T]) -> T:
        """Run a job and commit it, or leave no trace of it.

        It may run again if another that shares its commit fails, so it must touch nothing else.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())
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
            results = await self.read(lambda db: commit(db, [job for job, _ in batch]))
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


def commit(db: sqlite3.Connection, jobs: Sequence[Job[T]]) -> list[T]:
    db.execute("BEGIN IMMEDIATE")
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


def _fail(writes: list[_Write], error: Exception) -> None:
    for _, done in writes:
        if not done.done():
            done.set_exception(error)


@asynccontextmanager
async def opened(path: Path) -> AsyncIterator[Database]:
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
        async with Database(path) as database:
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
