"""Hand raw updates to the application: chats side by side, and each chat's in order."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from telegram import Update
from telegram.ext import Application

from bot.dispatch import tapped
from bot.dispatch.answers import Answers
from bot.screens import toasts
from bot.screens.texts import texts_for

log = logging.getLogger(__name__)
Raw = dict[str, Any]
WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)


@dataclass(frozen=True, slots=True)
class Updates:
    application: Application[Any, Any, Any, Any, Any, Any]
    answers: Answers

    async def process(self, batch: Sequence[Raw]) -> None:
        """Returns when all of them are committed. One that fails holds up no other."""
        await self.answers.room()
        by_chat: defaultdict[int | None, list[Update]] = defaultdict(list)
        for update in filter(None, map(self._read, batch)):
            by_chat[_chat_of(update)].append(update)
        await asyncio.gather(*map(self._in_order, by_chat.values()))

    async def _in_order(self, updates: list[Update]) -> None:
        for update in updates:
            await self.application.process_update(update)

    def _read(self, raw: Raw) -> Update | None:
        query = raw.get("callback_query")
        try:
            lean = raw | {"callback_query": tapped.abridged(query)} if query else raw
            return Update.de_json(lean, self.application.bot)
        except Exception as error:
            # Only its kind, since the rest could quote a name or a message.
            log.error("Update %r cannot be read (%s)", raw.get("update_id"), type(error).__name__)
        if isinstance(query, dict) and isinstance(query.get("id"), str):
            self.answers.give(query["id"], toasts.went_wrong(texts_for(None)))
        return None


def _chat_of(update: Update) -> int | None:
    if update.callback_query:
        message = tapped.of(update.callback_query)
        return message.chat_id if message else None
    return update.effective_chat.id if update.effective_chat else None
