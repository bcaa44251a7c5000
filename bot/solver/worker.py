"""The solver's process. It reads requests from its input, and ends when that closes."""

import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable
from functools import lru_cache, partial
from queue import SimpleQueue
from typing import BinaryIO

from bot.solver.wire import HEADER, Job, Reply, Request, pack, unpack

NICENESS = 10
REVIEWS_KEPT = 32


class Worker:
    """Does one job at a time, but lets hints and moves in between the rolls of a review."""

    def __init__(self, inbox: SimpleQueue[Request], replies: BinaryIO) -> None:
        # Imported here, so that loading NumPy is already done at low priority.
        from bot.solver.chart import chart
        from rules.strategy.advice import advise
        from rules.strategy.players import choose
        from rules.strategy.review import review

        self._inbox = inbox
        self._replies = replies
        self._put_off: deque[Request] = deque()
        self._jobs: dict[Job, Callable[..., object]] = {
            Job.ADVISE: advise,
            Job.CHOOSE: choose,
            Job.REVIEW: lru_cache(REVIEWS_KEPT)(partial(review, between_rolls=self._do_urgent)),
            Job.CHART: chart,
        }

    def serve(self) -> None:
        while True:
            self._do(self._put_off.popleft() if self._put_off else self._inbox.get())

    def _do_urgent(self) -> None:
        # Only those already here, so that a stream of hints cannot hold a review up for ever.
        for _ in range(self._inbox.qsize()):
            request = self._inbox.get()
            if request.job.is_urgent:
                self._do(request)
            else:
                self._put_off.append(request)

    def _do(self, request: Request) -> None:
        try:
            reply = Reply(request.number, self._jobs[request.job](*request.arguments))
        except Exception:
            reply = Reply(request.number, failure=traceback.format_exc())
        try:
            self._replies.write(pack(reply))
            self._replies.flush()
        except OSError:
            os._exit(0)  # The bot has gone.


def _listen(requests: BinaryIO, inbox: SimpleQueue[Request]) -> None:
    """However the bot ends, the system closes its pipe. Leave then, even in the middle of a job."""
    try:
        while header := requests.read(HEADER.size):
            (size,) = HEADER.unpack(header)
            inbox.put(unpack(requests.read(size)))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    # The pipes move to descriptors of their own. A stray print then cannot garble a reply, and on
    # Windows a library that inspects the standard input as it loads cannot block on our read.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    inbox: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
    Worker(inbox, replies).serve()


if __name__ == "__main__":
    main()
