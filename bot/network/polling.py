"""Long polling. The library's own poller confirms updates before they are handled; ours, after."""

import warnings
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from telegram import Bot, Update

from bot.network.contact import Contact

RawUpdate = dict[str, Any]
# Returns once all the updates are saved.
Process = Callable[[Sequence[RawUpdate]], Awaitable[None]]

WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)
POLL_SECONDS = 50
_GRACE = 10


async def poll(bot: Bot, process: Process, contact: Contact) -> None:
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")  # `_fetch` says why not
    await contact.keep_trying(bot.delete_webhook)
    offset = None
    while True:
        batch = await contact.keep_trying(partial(_fetch, bot, offset))
        await process(batch)
        # An empty poll forgets the offset, since after an idle week the numbering starts anew.
        offset = batch[-1]["update_id"] + 1 if batch else None


async def _fetch(bot: Bot, offset: int | None) -> list[RawUpdate]:
    """`get_updates` parses a batch as a whole, so one unreadable update would block it for ever."""
    batch: list[RawUpdate] = await bot.do_api_request(
        "getUpdates",
        {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": WANTED},
        read_timeout=POLL_SECONDS + _GRACE,
    )
    return batch
