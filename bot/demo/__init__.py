"""The real bot against the stand-in, behind a page that looks like a chat on a phone."""

import asyncio

from bot.demo.stage import open_stage

__all__ = ["run_demo"]

_USUAL_PORT = 8642


async def run_demo(stop: asyncio.Event, *, port: int | None, language: str | None = None) -> None:
    """Serve the page until `stop` is set. Without a `language` it takes the browser's."""
    async with open_stage(port=_USUAL_PORT if port is None else port, language=language) as stage:
        print(f"Open this page to play, and press Ctrl-C here to stop:\n{stage.url}", flush=True)
        await stop.wait()
