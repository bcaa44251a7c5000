"""A photo that is the same for every chat is uploaded once, and after that sent by its id."""

import sqlite3
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.delivery.api import Outcome, Verdict
from storage import facts
from storage.database import Database


async def send_stock(
    photo: bytes, send: Callable[..., Awaitable[Outcome]], database: Database, bot_id: int
) -> Outcome:
    # An id is good for one bot only, and a later version may bring another picture.
    name, file_id = f"photo {zlib.crc32(photo):x} of {bot_id}", None
    with suppress(sqlite3.Error):  # trouble with the database holds up no reply
        file_id = await database.read(partial(facts.get, name=name))
    if file_id and (outcome := await send(file_id=file_id)).verdict is not Verdict.REJECTED:
        return outcome
    outcome = await send()
    if outcome.sent:
        with suppress(sqlite3.Error):
            await database.write(
                partial(facts.put, name=name, value=outcome.sent.photo[-1].file_id)
            )
    return outcome
