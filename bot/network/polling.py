"""Long polling. The library's own poller confirms updates before they are handled; ours, after."""

from functools import partial

from telegram import Bot

from bot.dispatch.updates import WANTED, Raw, Updates
from bot.network.contact import Contact

POLL_SECONDS = 50
_GRACE = 10


async def poll(bot: Bot, updates: Updates, contact: Contact) -> None:
    await contact.persist(bot.delete_webhook)
    offset = None
    while True:
        batch = await contact.persist(partial(_fetch, bot, offset))
        await updates.process(batch)
        # Forgotten once confirmed: after an idle week the numbering starts again at random.
        offset = batch[-1]["update_id"] + 1 if batch else None


async def _fetch(bot: Bot, offset: int | None) -> list[Raw]:
    """Raw: were they parsed together, one that cannot be read would block its whole batch."""
    batch: list[Raw] = await bot.do_api_request(
        "getUpdates",
        {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": WANTED},
        read_timeout=POLL_SECONDS + _GRACE,
    )
    return batch
