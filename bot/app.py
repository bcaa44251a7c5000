"""Wire the parts together, start them, and stop them."""

import asyncio
import logging
import sqlite3
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from telegram import LinkPreviewOptions
from telegram.constants import ParseMode
from telegram.error import BadRequest, InvalidToken
from telegram.ext import Application, Defaults

from bot.clock import Alarm, Clock
from bot.delivery.sender import Delivery
from bot.dispatch import alerts, outside, profile
from bot.dispatch.answers import Answers
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.failures import Failures
from bot.dispatch.timers import Timers
from bot.dispatch.updates import Updates
from bot.dispatch.upgrades import MissedUpgrades
from bot.handlers.chance import DiceSource, SeedSource, secret_seed
from bot.handlers.room import Setup
from bot.network.contact import Contact
from bot.network.polling import Process, poll
from bot.network.transport import Transport
from bot.outages import Outages
from bot.screens import links
from bot.settings import Settings
from bot.solver import Solver
from bot.tasks import Tasks
from bot.version import version
from bot.watch import Watch
from rules.dice import seeded_roll
from storage.database import Database, opened
from storage.files import RESTORE, Unusable, after_rescue
from storage.trouble import Trouble

if TYPE_CHECKING:
    from bot.network.webhook import Webhook

log = logging.getLogger(__name__)

THINK_SECONDS = 2.0
DOUBLE_TAP_SECONDS = 0.5
_WIND_DOWN_SECONDS = 2.0
_TOKEN_REFUSED = (
    "Telegram refuses the token: it is mistyped or revoked. "  # noqa: S105
    "Get the current one from @BotFather (/mybots) and put it in TELEGRAM_BOT_TOKEN."
)
_DEFAULTS = Defaults(
    parse_mode=ParseMode.HTML, link_preview_options=LinkPreviewOptions(is_disabled=True)
)


class CannotRun(Exception):
    """One line that says what is wrong and what to do."""


class _Application(Application[Any, Any, Any, Any, Any, Any]):
    def _mark_for_persistence_update(self, **_: object) -> None:
        """The library would keep the id of every chat and user for ever, to no purpose here.

        It has no public switch for that, so this overrides a private method.
        """


class App:
    """`think` is a computer's pause before its turn. By default it goes with the pacing."""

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
        self._setup = Setup(seed, dice, think, DOUBLE_TAP_SECONDS * paced)
        self._outages = Outages(self._clock)
        self._contact = Contact(self._clock, self._outages)
        self._database_gone = asyncio.Event()
        self.tasks = Tasks()
        self.solver = Solver()
        self.port: int | None = None  # of the health route and the webhook, once it is open

    async def run(self, stop: asyncio.Event) -> None:
        """Serve until `stop` is set. Raises `CannotRun` for what no waiting would mend."""
        serving = asyncio.create_task(self._serve())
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

    async def _serve(self) -> None:
        """Everything that is started here is stopped, in reverse, when this is cancelled."""
        settings, watch = self._settings, Watch(self._clock)
        async with AsyncExitStack() as stack:
            database = await self._open_database(stack)
            application = self._application(stack)
            bot, dispatcher = application.bot, self._dispatcher(application, database)
            updates = Updates(application, dispatcher, watch, settings.owner_id)
            stack.push_async_callback(self.solver.close)
            stack.push_async_callback(self.tasks.finish, _WIND_DOWN_SECONDS)
            stack.callback(dispatcher.delivery.wind_down)
            alert = partial(alerts.tell_the_owner, dispatcher.delivery, settings.owner_id)
            stack.enter_context(watch.watching(alert))
            webhook = await self._listen(stack, database, updates.process)
            await self._introduce(application)
            stack.callback(asyncio.create_task(outside.watch_the_database(dispatcher)).cancel)
            look_for_outage = partial(self._contact.look_for_outage, bot, lambda: updates.batches)
            for chore in (
                Timers(dispatcher, self._outages, look_for_outage).run(),
                outside.catch_up(dispatcher),
                profile.publish(bot, database, self._clock),
            ):
                stack.callback(self.tasks.spawn(chore).cancel)
            if webhook is None:
                await poll(bot, updates.process, self._contact, self._clock)
            else:
                try:
                    await webhook.keep_up(bot, self._contact, self._clock)
                except BadRequest as error:
                    raise CannotRun(f"Telegram refuses WEBHOOK_URL: {error.message}") from None

    async def _open_database(self, stack: AsyncExitStack) -> Database:
        def tell(trouble: Trouble, error: Exception) -> None:
            self._outages.note()
            if not self._database_gone.is_set():
                alerts.log_trouble(trouble, error)
            if trouble is Trouble.VANISHED:
                self._database_gone.set()

        try:
            database = await stack.enter_async_context(opened(self._settings.database_path, tell))
        except Unusable as error:
            raise CannotRun(error) from None
        stack.push_async_callback(self._rescue_if_gone, database)
        return database

    async def _rescue_if_gone(self, database: Database) -> None:
        """It looks once more, in case the files went just before a stop."""
        with suppress(sqlite3.Error):
            await database.changes_from_outside()
        if not self._database_gone.is_set():
            return
        try:
            await database.rescue()
            cure = after_rescue(database.path)
        except (sqlite3.Error, OSError):
            cure = RESTORE
        raise CannotRun(
            f"The files of {database.path} were deleted or replaced under the bot. {cure}"
        )

    def _application(self, stack: AsyncExitStack) -> _Application:
        settings = self._settings
        # The poll has connections of its own, so that a crowd of edits cannot hold it up.
        calls, polls = (Transport(settings.proxy, on_reply=self._contact.hear) for _ in range(2))
        stack.push_async_callback(calls.shutdown)
        stack.push_async_callback(polls.shutdown)
        application = (
            Application.builder()
            .application_class(_Application)
            .token(settings.token)
            .base_url(f"{settings.api_url}/bot")
            .request(calls)
            .get_updates_request(polls)
            .defaults(_DEFAULTS)
            .updater(None)
            .job_queue(None)
            .build()
        )
        assert isinstance(application, _Application)
        return application

    def _dispatcher(self, application: _Application, database: Database) -> Dispatcher:
        bot, clock, tasks, alarm = application.bot, self._clock, self.tasks, Alarm()
        pace = self._settings.group_calls_per_minute
        delivery = Delivery(bot, database, clock, alarm, tasks, pace)
        return Dispatcher(
            bot=bot,
            database=database,
            delivery=delivery,
            answers=Answers(bot, clock, tasks),
            missed_upgrades=MissedUpgrades(delivery),
            failures=Failures(database),
            solver=self.solver,
            clock=clock,
            alarm=alarm,
            tasks=tasks,
            setup=self._setup,
            allowed=self._settings.allowed_chats,
        )

    async def _listen(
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
        served = routes(Health(self._contact, database, self._clock), webhook)
        try:
            self.port = await stack.enter_async_context(listening(*settings.listen, served))
        except OSError as error:
            raise CannotRun(f"Cannot listen on HTTP_LISTEN: {error.strerror}.") from None
        log.info("Listening on port %d", self.port)
        return webhook

    async def _introduce(self, application: _Application) -> None:
        try:
            await self._contact.keep_trying(application.initialize, unless=(InvalidToken,))
        except InvalidToken:
            refused = True  # raised below: the library's error quotes the token
        else:
            refused = False
        if refused:
            raise CannotRun(_TOKEN_REFUSED)
        username = application.bot.username
        log.info("Running as @%s, version %s", username, version())
        log.info("Add it to a group: %s", links.add_to_group(username))
        log.info("Database: %s", self._settings.database_path.resolve())
        if self._settings.owner_id is None:
            log.info(
                "To be warned of trouble, send the bot /id in private, and set OWNER_ID to that"
            )
