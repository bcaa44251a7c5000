"""Work that goes on in the background, kept in one place so that it can be finished."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from typing import Any, TypeVar

log = logging.getLogger(__name__)
T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __iter__(self) -> Iterator[asyncio.Task[Any]]:
        return iter(self._running)

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = self.include(asyncio.create_task(work))
        task.add_done_callback(_log_failure)
        return task

    def include(self, task: asyncio.Task[T]) -> asyncio.Task[T]:
        """Track a task without logging its failure, because its creator deals with that."""
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    async def finish(self, patience: float) -> None:
        """Give the running tasks `patience` seconds to finish, and cancel those that do not."""
        if self._running:
            await asyncio.wait(self._running, timeout=patience)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)


def _log_failure(task: asyncio.Task[Any]) -> None:
    if not task.cancelled() and isinstance(error := task.exception(), Exception):
        log.error("A background task failed", exc_info=error)
