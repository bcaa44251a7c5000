"""Long polling. The library's own poller confirms updates before they are handled; ours, after."""

import warnings
from collections.abc import Awaitable, Callable, Sequence, Set
from functools import partial
from typing import Any

from telegram import Bot, Update
from telegram.error import Conflict

from bot.clock import Clock
from bot.network.contact import Contact

RawUpdate = dict[str, Any]
# Handles the updates, and returns the ids of those that could not be saved for now.
Process = Callable[[Sequence[RawUpdate]], Awaitable[Set[int]]]

WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)
POLL_SECONDS = 50
_GRACE = 10
_AGAIN_AFTER = 0.5


async def poll(bot: Bot, process: Process, contact: Contact, clock: Clock) -> None:
    warnings.filterwarnings("ignore", "Please use 'Bot.getUpdates'")  # `_fetch` says why not
    await contact.keep_trying(bot.delete_webhook)
    offset, handled = None, set[int]()
    while True:
        batch = await contact.keep_trying(partial(_fetch, bot, offset))
        ids = [update["update_id"] for update in batch]
        unsaved = await process([each for each in batch if each["update_id"] not in handled])
        if unsaved:
            # Nothing from the first of them on is confirmed, so all that will come again.
            offset, handled = min(unsaved), set(ids) - unsaved
            await clock.sleep(_AGAIN_AFTER)
        else:
            # An empty poll forgets the offset, since after an idle week the numbering starts anew.
            offset, handled = ids[-1] + 1 if ids else None, set()


async def _fetch(bot: Bot, offset: int | None) -> list[RawUpdate]:
    """`get_updates` parses a batch as a whole, so one unreadable update would block it for ever."""
    try:
        batch: list[RawUpdate] = await bot.do_api_request(
            "getUpdates",
            {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": WANTED},
            read_timeout=POLL_SECONDS + _GRACE,
        )
    except Conflict as conflict:
        if "webhook" in conflict.message.lower():  # it would outlast the program that set it
            await bot.delete_webhook()
        raise
    return batch
