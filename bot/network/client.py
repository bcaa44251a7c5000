"""python-telegram-bot's application, on our transport and without its poller."""

import warnings
from contextlib import AsyncExitStack
from typing import Any

from telegram import LinkPreviewOptions
from telegram.constants import ParseMode
from telegram.error import InvalidToken
from telegram.ext import Application, Defaults

from bot.network.contact import Contact
from bot.network.transport import Transport
from bot.settings import Settings

_DEFAULTS = Defaults(
    parse_mode=ParseMode.HTML, link_preview_options=LinkPreviewOptions(is_disabled=True)
)


class Client(Application[Any, Any, Any, Any, Any, Any]):
    def _mark_for_persistence_update(self, **_: object) -> None:
        """The library would keep the id of every chat and user for ever, to no purpose here.

        It has no public switch for that, so this overrides a private method.
        """

    async def sign_in(self, contact: Contact) -> bool:
        """Return whether Telegram accepts the token. The library's error would quote the token."""
        try:
            await contact.keep_trying(self.initialize, unless=(InvalidToken,))
        except InvalidToken:
            return False
        return True


def make_client(settings: Settings, contact: Contact, stack: AsyncExitStack) -> Client:
    # `polling.py` and `delivery/api.py` make these two calls without the library's methods, and say
    # why. The library would warn of that.
    warnings.filterwarnings("ignore", "Please use 'Bot.(getUpdates|editMessageText)'")
    # The poll has connections of its own, so that a crowd of edits cannot hold it up.
    calls, polls = (Transport(settings.proxy, on_reply=contact.note_reply) for _ in range(2))
    stack.push_async_callback(calls.shutdown)
    stack.push_async_callback(polls.shutdown)
    client = (
        Application.builder()
        .application_class(Client)
        .token(settings.token)
        .base_url(f"{settings.api_url}/bot")
        .request(calls)
        .get_updates_request(polls)
        .defaults(_DEFAULTS)
        .updater(None)
        .job_queue(None)
        .build()
    )
    assert isinstance(client, Client)
    return client
