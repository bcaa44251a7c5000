"""Serving the page on loopback."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from aiohttp import web

from bot.demo.cast import Family
from bot.demo.routes import Routes
from bot.demo.standin import StandIn

_LOOPBACK = "127.0.0.1"


@asynccontextmanager
async def serve_page(
    telegram: StandIn, families: Sequence[Family], *, port: int = 0, language: str | None = None
) -> AsyncIterator[str]:
    """Yield the page's URL: on `port`, or on a free one if that cannot be had."""
    app = Routes(telegram, families, language).application()
    # An open page holds its stream for ever, so there is nothing to wait for at the end.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, _LOOPBACK, port).start()
        except OSError:
            await web.TCPSite(runner, _LOOPBACK, 0).start()
        yield f"http://{_LOOPBACK}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
