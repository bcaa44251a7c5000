"""Tells the log and the owner of what needs a person."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.delivery import api
from bot.delivery.sender import Delivery
from bot.handlers import owner
from bot.retry import retry
from bot.screens.owner import alert
from bot.screens.texts import texts_for
from bot.watch import Concern
from storage import facts
from storage.files import RESTORE
from storage.games import MAIN
from storage.trouble import Trouble

log = logging.getLogger(__name__)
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


def log_trouble(trouble: Trouble, error: Exception) -> None:
    concern, line = _TROUBLES[trouble]
    log.error(line, error, extra=concern.extra)


def tell_the_owner(
    delivery: Delivery, owner_id: int | None, concern: Concern, told: Callable[[], None]
) -> None:
    """The alert needs no database. Unlike a reply, it waits for as long as Telegram is away."""

    async def send(chat_id: int) -> None:
        language = None
        with suppress(sqlite3.Error):
            language = await delivery.database.read(partial(facts.get, name=owner.LANGUAGE))
        screen = alert(concern, texts_for(language))
        show = partial(api.show, delivery.bot, chat_id, screen, thread=MAIN, edits=None)
        if (await retry(show, delivery.clock)).verdict is api.Verdict.SILENCED:
            log.warning("The bot may not write to OWNER_ID. Send it /start from that account.")

    if owner_id:
        delivery.tasks.spawn(send(owner_id)).add_done_callback(lambda _: told())
