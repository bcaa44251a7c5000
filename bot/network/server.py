"""The HTTP port, for the health route and the webhook."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.network.health import Health
from bot.network.webhook import LARGEST_BODY, Webhook


def routes(health: Health, webhook: Webhook | None) -> list[web.RouteDef]:
    hook = [web.post("/webhook", webhook.receive)] if webhook else []
    return [web.get("/health", health.report), *hook]


@asynccontextmanager
async def listening(host: str, port: int, served: list[web.RouteDef]) -> AsyncIterator[int]:
    """Yields the port. Raises `OSError` if it cannot be had."""
    site = web.Application(client_max_size=LARGEST_BODY)
    site.add_routes(served)
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield int(runner.addresses[0][1])
    finally:
        await runner.cleanup()
