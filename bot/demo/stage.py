"""Starting and stopping the demo's three parts: the stand-in, the bot and the page."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app import App
from bot.demo.cast import Family, gather_families, open_lobbies
from bot.demo.server import serve_page
from bot.demo.standin import StandIn
from bot.handlers.chance import DiceSource, SeedSource, secret_seed
from bot.running.clock import Clock
from bot.settings import Settings
from rules import seeded_roll

# Several games' worth. Every change sends the page all of them.
_KEPT_MESSAGES = 300
_USUAL_PORT = 8642
_TELEGRAMS_LIMIT = 20


@dataclass(frozen=True, slots=True)
class Stage:
    url: str
    telegram: StandIn
    families: dict[str, Family]


class _SharedClock(Clock):
    """The bot's host tells the stand-in's time, so a move to the next day takes both along."""

    def __init__(self, telegram: StandIn) -> None:
        self._telegram = telegram
        super().__init__()

    def host(self) -> float:
        return self._telegram.now()


async def run_demo(stop: asyncio.Event, *, port: int | None, language: str | None = None) -> None:
    """Serve the page until `stop` is set. Without a `language` it takes the browser's."""
    async with open_stage(port=_USUAL_PORT if port is None else port, language=language) as stage:
        print(f"Open this page to play, and press Ctrl-C here to stop:\n{stage.url}", flush=True)
        await stop.wait()


@asynccontextmanager
async def open_stage(
    *,
    port: int = 0,
    language: str | None = None,
    calls_per_minute: int = _TELEGRAMS_LIMIT,
    seed: SeedSource = secret_seed,
    dice: DiceSource = seeded_roll,
    starts_at: float | None = None,
) -> AsyncIterator[Stage]:
    """Yield once the games are ready to start. If the bot fails, so does the block.

    With `calls_per_minute=0` there is no limit, and neither the bot nor a computer ever pauses.
    """
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(
            TemporaryDirectory(prefix="pizza-marathon-demo-", ignore_cleanup_errors=True)
        )
        telegram = await stack.enter_async_context(
            StandIn(
                calls_per_minute=calls_per_minute, log_calls=False, kept_messages=_KEPT_MESSAGES
            )
        )
        # A reply that was dated just before a move to the next day would pass for a wrong clock.
        telegram.sends_date = False
        if starts_at is not None:
            telegram.set_time(starts_at)
        # Spelt out rather than loaded, so that nothing in .env can reach Telegram or a real game.
        settings = Settings(
            token=telegram.token,
            api_url=telegram.url,
            database_path=Path(folder, "demo.db"),
            group_calls_per_minute=calls_per_minute,
        )
        app = App(settings, clock=_SharedClock(telegram), seed=seed, dice=dice)
        await stack.enter_async_context(_running(app))
        families = gather_families(telegram)
        await asyncio.gather(*(open_lobbies(telegram, family) for family in families))
        url = await stack.enter_async_context(
            serve_page(telegram, families, port=port, language=language)
        )
        yield Stage(url, telegram, {family.language: family for family in families})


@asynccontextmanager
async def _running(app: App) -> AsyncIterator[None]:
    stop = asyncio.Event()
    try:
        async with asyncio.TaskGroup() as tasks:
            bot = tasks.create_task(app.run(stop))
            try:
                yield
            finally:
                # Left to the task group, an error in the block would cancel the bot in mid-move.
                stop.set()
                await asyncio.wait([bot])
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
