"""A picture that is the same for every chat is uploaded once, and after that sent by its id."""

import sqlite3
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import partial

from telegram import Bot

from bot.delivery import api
from bot.delivery.api import Result, Verdict
from bot.screens.screen import Screen
from storage import facts
from storage.chats import ChatId
from storage.database import Database
from storage.messages import Thread
from storage.trouble import Unwritable


async def send_stock(
    bot: Bot, database: Database, chat_id: ChatId, screen: Screen, thread: Thread
) -> Result:
    """Where the picture is refused, the text goes alone."""
    assert screen.photo
    # An id is good for one bot only, and a later version may bring another picture.
    name, file_id = f"photo {zlib.crc32(screen.photo):x} of {bot.id}", None
    with suppress(sqlite3.DatabaseError):  # damage costs only an upload
        file_id = await database.read(partial(facts.get, name=name))
    result = await api.send(bot, chat_id, screen, thread, file_id)
    if file_id and result.verdict is Verdict.REJECTED:
        file_id, result = None, await api.send(bot, chat_id, screen, thread)
    if result.verdict in {Verdict.NO_FILES, Verdict.REJECTED}:
        return await api.send(bot, chat_id, replace(screen, photo=None), thread)
    if result.sent and result.sent.photo and not file_id:
        with suppress(sqlite3.DatabaseError, Unwritable):  # the send is still to be noted
            await database.write(partial(facts.put, name=name, value=result.sent.photo[-1].file_id))
    return result
