"""Hand raw updates to the application: chats side by side, and each chat's in order."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from telegram import Update
from telegram.ext import Application

from bot.dispatch.answers import Answers
from bot.screens import toasts
from bot.texts import texts_for

log = logging.getLogger(__name__)
Raw = dict[str, Any]
WANTED = (Update.MESSAGE, Update.CALLBACK_QUERY, Update.MY_CHAT_MEMBER)
_PLACE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")


@dataclass(frozen=True, slots=True)
class Updates:
    application: Application[Any, Any, Any, Any, Any, Any]
    answers: Answers

    async def process(self, batch: Sequence[Raw]) -> None:
        """Returns when all of them are committed. One that fails holds up no other."""
        await self.answers.room()
        by_chat: defaultdict[int | None, list[Update]] = defaultdict(list)
        for update in filter(None, map(self._read, batch)):
            by_chat[update.effective_chat.id if update.effective_chat else None].append(update)
        await asyncio.gather(*map(self._in_order, by_chat.values()))

    async def _in_order(self, updates: list[Update]) -> None:
        for update in updates:
            await self.application.process_update(update)

    def _read(self, raw: Raw) -> Update | None:
        query = raw.get("callback_query")
        try:
            return Update.de_json(_without_echo(raw), self.application.bot)
        except Exception as error:
            # Only its kind, since the rest could quote a name or a message.
            log.error("Update %r cannot be read (%s)", raw.get("update_id"), type(error).__name__)
        if isinstance(query, dict) and isinstance(query.get("id"), str):
            self.answers.give(query["id"], toasts.went_wrong(texts_for(None)))
        return None


def _without_echo(raw: Raw) -> Raw:
    """A tap carries its whole message, which is dear to parse. Its place and button will do."""
    query = raw.get("callback_query", {})
    if "message" not in query:
        return raw
    message = query["message"]
    rows = message.get("reply_markup", {}).get("inline_keyboard", ())
    tapped = [
        each for row in rows for each in row if each.get("callback_data") == query.get("data")
    ]
    kept = {key: message[key] for key in _PLACE if key in message}
    kept["reply_markup"] = {"inline_keyboard": [tapped]}
    return raw | {"callback_query": query | {"message": kept}}
