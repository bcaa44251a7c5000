"""Tells the owner of what needs a person, whether the bot is up or down."""

import logging
import math
import sqlite3
from contextlib import suppress
from functools import partial

from telegram import Bot

from bot.delivery import api
from bot.owner import status
from bot.owner.screens import alert
from bot.owner.watch import Concern
from bot.running.clock import Clock
from bot.running.retry import retry
from bot.running.tasks import Tasks
from bot.screens.texts import texts_for
from storage import facts
from storage.database import Database
from storage.trouble import Unwritable

log = logging.getLogger(__name__)
_ALERT_EVERY = 3600.0


class Alerts:
    """Sends the owner at most one alert an hour about each concern."""

    def __init__(
        self, bot: Bot, database: Database, clock: Clock, tasks: Tasks, owner_id: int | None
    ) -> None:
        self._bot, self._database, self._clock = bot, database, clock
        self._tasks, self._owner_id = tasks, owner_id
        self._quiet_until: dict[Concern, float] = {}

    def tell(self, concern: Concern) -> None:
        # Other concerns cause errors too, so an alert about errors is held back after an alert of
        # any kind.
        covered_by = Concern if concern is Concern.ERRORS else [concern]
        now = self._clock.tick()
        if self._owner_id and all(now >= self._quiet_until.get(each, now) for each in covered_by):
            self._quiet_until[concern] = math.inf
            self._tasks.spawn(self._send(self._owner_id, concern))

    async def _send(self, chat_id: int, concern: Concern) -> None:
        """Send an alert. Unlike a reply, it is retried for as long as Telegram is unreachable."""
        language = None
        with suppress(sqlite3.Error, Unwritable):
            language = await self._database.read(partial(facts.get, name=status.LANGUAGE))
        send = partial(api.send, self._bot, chat_id, alert(concern, texts_for(language)))
        if (await retry(send, self._clock, on=(Exception,))).verdict is api.Verdict.SILENCED:
            log.warning("The bot may not write to OWNER_ID. Send it /start from that account.")
        self._quiet_until[concern] = self._clock.tick() + _ALERT_EVERY
