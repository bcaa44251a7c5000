"""Turns Ctrl-C and the system's requests to quit into an event, on POSIX and on Windows."""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable


def run_until_stopped(serve: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    async def main() -> None:
        stop = asyncio.Event()
        _listen(asyncio.get_running_loop(), stop)
        await serve(stop)

    asyncio.run(main())


def _listen(loop: asyncio.AbstractEventLoop, stop: asyncio.Event) -> None:
    if sys.platform == "win32":

        def handle(*_: object) -> None:
            if not loop.is_closed():
                loop.call_soon_threadsafe(stop.set)

        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK):
            signal.signal(number, handle)
    else:
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop.set)
        # A closed terminal stops the bot cleanly, unless `nohup` asked for it to go on.
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            loop.add_signal_handler(signal.SIGHUP, stop.set)
