"""Updates by webhook. Telegram sends one again until it gets a 200, which follows the commit."""

import asyncio
import hmac
import json
import logging
import math
from dataclasses import dataclass, field
from functools import partial

from aiohttp import web
from telegram import Bot, WebhookInfo
from telegram.error import BadRequest

from bot.clock import Clock
from bot.network.contact import Contact
from bot.network.polling import WANTED, Process
from bot.network.transport import is_update

log = logging.getLogger(__name__)
LARGEST_BODY = 256 * 1024
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"  # noqa: S105 - the header's name
_CHECK_EVERY = 60.0
_LATELY = 1.5 * _CHECK_EVERY  # so that no error falls between two checks
_UNDELIVERED = (
    "Telegram cannot deliver updates to WEBHOOK_URL (%s). Check that its web server is up and "
    "forwards it, headers included, to /webhook on HTTP_LISTEN, and that no other program sets "
    "this bot's webhook. Or unset WEBHOOK_URL, and the bot will poll."
)


@dataclass(frozen=True, slots=True)
class Webhook:
    url: str
    secret: str
    process: Process
    ready: asyncio.Event = field(default_factory=asyncio.Event)

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self.secret.encode()):
            raise web.HTTPForbidden(text="The secret is wrong or missing.\n")
        if not self.ready.is_set():  # Telegram keeps the update, and tries again
            raise web.HTTPServiceUnavailable(text="The bot is starting.\n")
        if (size := request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, size)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        if not is_update(update):
            raise web.HTTPBadRequest(text="The body is not an update in JSON.\n")
        if await self.process([update]):
            raise web.HTTPServiceUnavailable(text="The update cannot be saved for now.\n")
        return web.Response()

    async def keep_up(self, bot: Bot, contact: Contact, clock: Clock) -> None:
        """Raises `BadRequest` if Telegram refuses the address."""
        self.ready.set()
        register = partial(
            bot.set_webhook, self.url, allowed_updates=WANTED, secret_token=self.secret
        )
        await contact.keep_trying(register, unless=(BadRequest,))
        started = math.floor(clock.now())  # earlier errors only tell that the bot was down
        while True:
            await clock.sleep(_CHECK_EVERY)
            since = max(started, clock.now() - _LATELY)
            await contact.keep_trying(partial(self._check, bot, contact, since))
            # A changed secret does not show, so the webhook is set again whatever the news.
            # Telegram does nothing if it is the same.
            try:
                await contact.keep_trying(register, unless=(BadRequest,))
            except BadRequest as error:  # it took the address before, so this may pass
                log.error(_UNDELIVERED, error.message)

    async def _check(self, bot: Bot, contact: Contact, since: float) -> None:
        """With no poll, nothing else would notice an outage, a revoked token or a lost webhook."""
        info = await bot.get_webhook_info()
        if info.url != self.url or set(WANTED) - set(info.allowed_updates or WANTED):
            contact.note_conflict()
        elif _is_failing(info, since):
            contact.note_silence()
            log.error(_UNDELIVERED, info.last_error_message)


def _is_failing(info: WebhookInfo, since: float) -> bool:
    """Telegram goes on showing its last error after deliveries have recovered."""
    failed = info.last_error_date
    return bool(info.pending_update_count and failed and failed.timestamp() >= since)
