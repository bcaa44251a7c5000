"""Wire the parts together, start them, and stop them."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from bot.delivery.delivery import Delivery
from bot.delivery.guard import Guard
from bot.delivery.sender import Context
from bot.dispatch import blocks, idle_cards
from bot.dispatch.answers import Answers
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.updates import Updates
from bot.dispatch.upgrades import MissedUpgrades
from bot.handlers.chance import DiceSource, SeedSource, secret_seed
from bot.handlers.room import Setup
from bot.network.client import Client, make_client
from bot.network.contact import Contact
from bot.network.polling import Process, poll
from bot.owner import profile
from bot.owner.alerts import Alerts
from bot.owner.watch import Concern, Watch
from bot.running import upkeep
from bot.running.clock import Clock
from bot.running.tasks import Tasks
from bot.running.uptime import CannotRun, Uptime
from bot.running.version import version
from bot.screens import links
from bot.settings import Settings
from bot.solver import Solver, Supervisor
from bot.timers.alarm import Alarm
from bot.timers.hearing import Hearing
from bot.timers.loop import Timers
from rules.dice import seeded_roll
from storage import receipts
from storage.database import Database, opened
from storage.files import RESTORE, Unusable, after_rescue
from storage.trouble import Trouble, Unwritable

if TYPE_CHECKING:
    from bot.network.webhook import Webhook

log = logging.getLogger(__name__)

THINK_SECONDS = 2.0
_WIND_DOWN_SECONDS = 2.0
_TOKEN_REFUSED = (
    "Telegram refuses the token: it is mistyped or revoked. "  # noqa: S105
    "Get the current one from @BotFather (/mybots) and put it in TELEGRAM_BOT_TOKEN."
)
_TROUBLES = {
    Trouble.BUSY: (
        Concern.LOCKED,
        "Another program holds the database's write lock (%s). Close it, and play goes on.",
    ),
    Trouble.DISK: (
        Concern.DISK,
        "The database cannot be written (%s). Check the disk's free space, and play goes on.",
    ),
    Trouble.VANISHED: (Concern.VANISHED, "The database is gone (%s)."),
    Trouble.DAMAGED: (Concern.DAMAGED, f"The database is damaged (%s). Stop the bot. {RESTORE}"),
}


class App:
    """The whole bot.

    `think` is the seconds that a computer pauses before its turn. By default it is `THINK_SECONDS`,
    or 0 if pacing is turned off.
    """

    def __init__(
        self,
        settings: Settings,
        *,
        clock: Clock | None = None,
        seed: SeedSource = secret_seed,
        dice: DiceSource = seeded_roll,
        think: float | None = None,
    ) -> None:
        self._settings, self._clock = settings, clock or Clock()
        paced = settings.group_calls_per_minute > 0
        think = THINK_SECONDS * paced if think is None else think
        self._setup = Setup(seed, dice, think, settings.allowed_chats)
        self._alarm = Alarm()
        self._contact = Contact(self._clock, self._alert)
        self._alerts: Alerts | None = None
        self._database_gone = asyncio.Event()
        self.uptime = Uptime(self._clock)
        self.hearing: Hearing | None = None
        # `tasks` are ended whenever the bot goes down, while the owner's alerts in `alerting` go
        # on.
        self.tasks, self.alerting = Tasks(), Tasks()
        self.solver = Solver(Supervisor(self._clock, partial(self._alert, Concern.SOLVER)))
        self.port: int | None = None  # of the health route and the webhook, once it is open

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set. Raises `CannotRun` for what no waiting would mend."""
        serving = asyncio.create_task(self._start_and_serve())
        reasons = (stop, self._contact.token_refused, self._database_gone)
        endings = [asyncio.create_task(reason.wait()) for reason in reasons]
        try:
            await asyncio.wait([serving, *endings], return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in (serving, *endings):
                task.cancel()
            await asyncio.wait([serving])
        if not serving.cancelled():
            serving.result()
        if self._contact.token_refused.is_set():
            raise CannotRun(_TOKEN_REFUSED)
        log.info("Stopped")

    async def _start_and_serve(self) -> None:
        """Everything that is started here is stopped, in reverse, when this is cancelled."""
        settings, clock = self._settings, self._clock
        async with AsyncExitStack() as stack:
            client = make_client(settings, self._contact, stack)
            database, bot = await self._open_database(stack), client.bot
            self._alerts = Alerts(bot, database, clock, self.alerting, settings.owner_id)
            stack.push_async_callback(self.alerting.finish, _WIND_DOWN_SECONDS)
            watch = Watch(clock, self._alert, self.solver.supervisor)
            stack.enter_context(watch.watching())
            dispatcher = self._dispatcher(client, database)
            hearing = self.hearing = Hearing(database, clock, self._alarm)
            stack.push_async_callback(_note_stop, hearing)
            stack.push_async_callback(self.solver.close)
            # A stop can interrupt `_serve` while it waits for the tasks, so they are ended here
            # too.
            stack.push_async_callback(self.tasks.finish, 0)
            updates = Updates(client, dispatcher, watch, settings.owner_id)
            webhook = await self._open_port(stack, database, updates.process)
            await self._sign_in(client)

            async def listen() -> None:
                if webhook:
                    await webhook.serve(bot, self._contact, hearing, clock)
                else:
                    await poll(bot, updates.process, self._contact, hearing, clock)

            await self.uptime.keep_up(
                serve=partial(self._serve, dispatcher, hearing, listen),
                try_a_write=partial(database.write, receipts.add_blank),
            )

    async def _serve(
        self,
        dispatcher: Dispatcher,
        hearing: Hearing,
        listen: Callable[[], Coroutine[Any, Any, None]],
    ) -> None:
        """Run the bot's loops until it goes down. Calls under way then get a moment to finish."""
        tasks, bot, database = self.tasks, dispatcher.bot, dispatcher.database
        publishing = tasks.spawn(profile.publish(bot, database, self._clock))
        try:
            await self.uptime.watch_over(
                asyncio.create_task(listen()),
                tasks.include(asyncio.create_task(self.solver.supervisor.mend())),
                asyncio.create_task(blocks.watch_the_database(dispatcher)),
                tasks.include(asyncio.create_task(idle_cards.put_to_sleep(database, self._clock))),
                tasks.include(asyncio.create_task(blocks.catch_up(dispatcher))),
                tasks.include(asyncio.create_task(Timers(dispatcher, hearing, self._alarm).run())),
                tasks.include(asyncio.create_task(upkeep.look_after(database, self._clock))),
            )
        finally:
            publishing.cancel()
            dispatcher.delivery.wind_down()
            await tasks.finish(_WIND_DOWN_SECONDS)

    def _alert(self, concern: Concern) -> None:
        if self._alerts:
            self._alerts.tell(concern)

    def _on_database_trouble(self, trouble: Trouble, error: Exception) -> None:
        concern, line = _TROUBLES[trouble]
        if self.uptime.down_because != line % error:
            log.error(line, error)
        self._alert(concern)
        if trouble is not Trouble.DAMAGED:
            self.uptime.fall(line % error)
        if trouble is Trouble.VANISHED:
            self._database_gone.set()

    async def _open_database(self, stack: AsyncExitStack) -> Database:
        try:
            database = await stack.enter_async_context(
                opened(self._settings.database_path, self._on_database_trouble)
            )
        except Unusable as error:
            raise CannotRun(error) from None
        stack.push_async_callback(self._rescue_if_gone, database)
        return database

    async def _rescue_if_gone(self, database: Database) -> None:
        """If the database's files were deleted, copy the data out and tell the host what to do.

        The files are checked once more, in case they went just before the bot was stopped.
        """
        with suppress(sqlite3.Error, Unwritable):
            await database.changes_from_outside()
        if not self._database_gone.is_set():
            return
        try:
            await database.rescue()
            cure = after_rescue(database.path)
        except (sqlite3.Error, OSError, Unwritable):
            cure = RESTORE
        raise CannotRun(
            f"The files of {database.path} were deleted or replaced under the bot. {cure}"
        )

    def _dispatcher(self, client: Client, database: Database) -> Dispatcher:
        bot, clock, tasks = client.bot, self._clock, self.tasks
        pace = self._settings.group_calls_per_minute
        guard = Guard(clock, is_on=pace > 0)
        delivery = Delivery(Context(bot, database, clock, self._alarm, tasks, guard), pace)
        return Dispatcher(
            bot=bot,
            database=database,
            delivery=delivery,
            guard=guard,
            answers=Answers(bot, clock, tasks),
            missed_upgrades=MissedUpgrades(delivery),
            solver=self.solver,
            clock=clock,
            tasks=tasks,
            setup=self._setup,
        )

    async def _open_port(
        self, stack: AsyncExitStack, database: Database, process: Process
    ) -> "Webhook | None":
        settings = self._settings
        if settings.listen is None:
            return None
        # Imported here, since most bots open no port and aiohttp's server is slow to import.
        from bot.network.health import Health
        from bot.network.server import listening, routes
        from bot.network.webhook import Webhook

        url, secret = settings.webhook_url, settings.webhook_secret
        webhook = Webhook(url, secret, process) if url and secret else None
        health = Health(self.uptime, self._contact, database, self.solver.supervisor, self._clock)
        served = routes(health, webhook)
        try:
            self.port = await stack.enter_async_context(listening(*settings.listen, served))
        except OSError as error:
            raise CannotRun(f"Cannot listen on HTTP_LISTEN: {error.strerror}.") from None
        log.info("Listening on port %d", self.port)
        return webhook

    async def _sign_in(self, client: Client) -> None:
        if not await client.sign_in(self._contact):
            raise CannotRun(_TOKEN_REFUSED)
        username = client.bot.username
        log.info("Running as @%s, version %s", username, version())
        log.info("Add it to a group: %s", links.add_to_group(username))
        if not client.bot.supports_inline_queries:
            log.info("To play in other chats, send /setinline to @BotFather, and restart the bot")
        log.info("Database: %s", self._settings.database_path.resolve())
        if self._settings.owner_id is None:
            log.info(
                "To be warned of trouble, send the bot /id in private, and set OWNER_ID to that"
            )


async def _note_stop(hearing: Hearing) -> None:
    # If this cannot be saved, the next start treats the stop as a kill, and starts all timers
    # afresh.
    with suppress(sqlite3.Error, Unwritable):
        await hearing.note_stop()
