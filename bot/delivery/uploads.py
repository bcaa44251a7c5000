"""Sending pictures and other files, which are slow to upload and large in a chat."""

import sqlite3
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial

from telegram import Bot

from bot.delivery import api
from bot.delivery.api import Result, Verdict
from bot.running.retry import Unconfirmed
from bot.screens.screen import Screen
from storage import facts
from storage.chats import ChatId
from storage.database import Database
from storage.messages import Thread
from storage.trouble import Unwritable

_MOST_COPIES = 2


class Uploads:
    """Sends one chat's new messages, and stops sending a file that may have arrived twice.

    On a slow line an upload can arrive although Telegram's answer comes too late, and then each
    retry leaves another copy in the chat.
    """

    def __init__(self, bot: Bot, database: Database, chat_id: ChatId) -> None:
        self._bot, self._database, self._chat_id = bot, database, chat_id
        self._unconfirmed = Counter[bytes | tuple[str, bytes]]()

    async def send(self, screen: Screen, thread: Thread) -> Result:
        bot, chat_id, file = self._bot, self._chat_id, screen.photo or screen.document
        if file is None:
            return await api.send(bot, chat_id, screen, thread)
        try:
            if self._unconfirmed[file] >= _MOST_COPIES:
                result = await self._send_without_file(screen, thread)
            elif screen.stock:
                result = await _send_stock(bot, self._database, chat_id, screen, thread)
            else:
                result = await api.send(bot, chat_id, screen, thread)
        except Unconfirmed:
            self._unconfirmed[file] += 1
            raise
        del self._unconfirmed[file]
        return result

    async def _send_without_file(self, screen: Screen, thread: Thread) -> Result:
        if screen.document:  # its caption says nothing by itself
            return Result(Verdict.DONE)
        return await api.send(self._bot, self._chat_id, replace(screen, photo=None), thread)


async def _send_stock(
    bot: Bot, database: Database, chat_id: ChatId, screen: Screen, thread: Thread
) -> Result:
    """A picture that is the same for every chat is uploaded once, and after that sent by its id.

    If Telegram rejects the picture, the text goes alone.
    """
    assert screen.photo
    # An id is good for one bot only, and a later version may bring another picture.
    name, file_id = f"photo {zlib.crc32(screen.photo):x} of {bot.id}", None
    with suppress(sqlite3.DatabaseError):  # if the id cannot be read, the picture is uploaded again
        file_id = await database.read(partial(facts.get, name=name))
    result = await api.send(bot, chat_id, screen, thread, file_id)
    if file_id and result.verdict is Verdict.REJECTED:
        file_id, result = None, await api.send(bot, chat_id, screen, thread)
    if result.verdict in {Verdict.NO_FILES, Verdict.REJECTED}:
        return await api.send(bot, chat_id, replace(screen, photo=None), thread)
    if result.sent and result.sent.photo and not file_id:
        # The picture has been sent, and a failure to save its id must not make the send look
        # failed.
        with suppress(sqlite3.DatabaseError, Unwritable):
            await database.write(partial(facts.put, name=name, value=result.sent.photo[-1].file_id))
    return result
