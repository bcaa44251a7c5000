"""Long polling. The library's own poller confirms updates before they are handled; ours, after."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from telegram import Bot, Update
from telegram.error import Conflict, NetworkError

from bot.network.contact import Contact
from bot.running.clock import Clock
from bot.timers.hearing import LISTEN_SECONDS, Hearing

RawUpdate = dict[str, Any]
# Handles the updates, and returns once all of them are saved.
Process = Callable[[Sequence[RawUpdate]], Awaitable[None]]

WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.INLINE_QUERY, Update.MY_CHAT_MEMBER)
_FULL_BATCH = 100
_EXTRA_READ_SECONDS = 5
# A server or a proxy may ignore the timeout, and answer every poll at once.
_EMPTY_POLLS_APART = 0.5


async def poll(
    bot: Bot, process: Process, contact: Contact, hearing: Hearing, clock: Clock
) -> None:
    offset: int | None = None

    async def ask() -> tuple[float, list[RawUpdate]]:
        return clock.tick(), await _fetch(bot, offset)

    await contact.keep_trying(bot.delete_webhook)
    while True:
        asked_at, batch = await contact.keep_trying(ask)
        came_back_at = clock.now()
        await process(batch)
        if len(batch) < _FULL_BATCH:  # a full batch is no hearing, as more may be waiting
            await hearing.note(came_back_at)
        # The next poll's offset confirms this batch, which is saved by now. After an empty poll the
        # offset is dropped, since Telegram numbers updates anew after an idle week.
        offset = batch[-1]["update_id"] + 1 if batch else None
        if not batch and (pause := asked_at + _EMPTY_POLLS_APART - clock.tick()) > 0:
            await clock.sleep(pause)


def is_update(value: object) -> bool:
    return isinstance(value, dict) and type(value.get("update_id")) is int


async def _fetch(bot: Bot, offset: int | None) -> list[RawUpdate]:
    """Poll once, and return the updates as raw JSON.

    The library's `get_updates` parses a batch as a whole, so one unreadable update would block the
    queue for ever.
    """
    try:
        batch = await bot.do_api_request(
            "getUpdates",
            {"offset": offset, "timeout": LISTEN_SECONDS, "allowed_updates": WANTED},
            read_timeout=LISTEN_SECONDS + _EXTRA_READ_SECONDS,
        )
    except Conflict as conflict:
        # A webhook stays set after the program that set it has gone, and blocks every poll.
        if "webhook" in conflict.message.lower():
            await bot.delete_webhook()
        raise
    if not isinstance(batch, list) or not all(map(is_update, batch)):
        raise NetworkError("The reply is no list of updates")
    return batch
