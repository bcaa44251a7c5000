"""Updates by webhook. Telegram sends one again until it gets a 200, which follows the commit."""

import hmac
import json
import logging
import math
from functools import partial

from aiohttp import web
from telegram import Bot, WebhookInfo
from telegram.error import BadRequest

from bot.network.contact import Contact
from bot.network.polling import WANTED, Process, is_update
from bot.running.clock import Clock
from bot.running.uptime import CannotRun
from bot.timers.hearing import LISTEN_SECONDS, Hearing
from storage.trouble import Unwritable

log = logging.getLogger(__name__)
LARGEST_BODY = 256 * 1024
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"  # noqa: S105 - the header's name
_RENEW_EVERY = 60.0
_LONGEST_RETRY = 120.0
_UNDELIVERED = (
    "Telegram cannot deliver updates to WEBHOOK_URL (%s). Check that its web server is up and "
    "forwards it, headers included, to /webhook on HTTP_LISTEN, and that no other program sets "
    "this bot's webhook. Or unset WEBHOOK_URL, and the bot will poll."
)


class Webhook:
    def __init__(self, url: str, secret: str, process: Process) -> None:
        self._url, self._secret, self._process = url, secret, process
        self._is_up = self._was_accepted = self._has_delivered = False

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            raise web.HTTPForbidden(text="The secret is wrong or missing.\n")
        if not self._is_up:  # Telegram keeps the update, and tries again
            raise web.HTTPServiceUnavailable(text="The bot is not up yet.\n")
        if (size := request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, size)
        try:
            update = json.loads(await request.read())
        except (ValueError, RecursionError):
            update = None
        if not is_update(update):
            raise web.HTTPBadRequest(text="The body is not an update in JSON.\n")
        is_saved = True
        try:
            await self._process([update])
        except* Unwritable:
            # Python 3.11.2 would wrap an error raised here in a group.
            is_saved = False
        if not is_saved:
            raise web.HTTPServiceUnavailable(text="The update cannot be saved for now.\n")
        self._has_delivered = True
        return web.Response()

    async def serve(self, bot: Bot, contact: Contact, hearing: Hearing, clock: Clock) -> None:
        """Keep the webhook set, and keep checking on it.

        Without polls, only these checks would reveal an outage, a revoked token or a lost webhook.
        """
        self._is_up = True
        try:
            while True:
                # `getWebhookInfo` does not show whether the secret has changed, so the webhook is
                # set again every round. Telegram does nothing if it is the same.
                await self._register(bot, contact)
                await self._listen(bot, contact, hearing, clock)
        finally:
            self._is_up = False

    async def _register(self, bot: Bot, contact: Contact) -> None:
        call = partial(
            bot.set_webhook, self._url, allowed_updates=WANTED, secret_token=self._secret
        )
        try:
            await contact.keep_trying(call, unless=(BadRequest,))
        except BadRequest as error:
            if not self._was_accepted:
                raise CannotRun(f"Telegram refuses WEBHOOK_URL: {error.message}") from None
            log.error(_UNDELIVERED, error.message)
        self._was_accepted = True

    async def _listen(self, bot: Bot, contact: Contact, hearing: Hearing, clock: Clock) -> None:
        """Watch the webhook for a minute, and note a hearing whenever Telegram reports no trouble.

        Telegram is asked at the end of the minute, and every few seconds while a game's timer runs.
        """
        since = clock.now()
        began = since + 1  # an earlier error may only mean that the bot was down
        renew_at, is_over = clock.tick() + _RENEW_EVERY, False
        while not is_over:
            await clock.sleep(LISTEN_SECONDS)
            is_over = clock.tick() >= renew_at
            if not is_over and not await hearing.is_needed():
                continue
            info, now = await contact.keep_trying(bot.get_webhook_info), clock.now()
            # While other updates arrive, one that has failed may still be waiting for its retry.
            is_moving = self._has_delivered and not _has_failed(info, now - _LONGEST_RETRY)
            is_stuck = info.pending_update_count and not is_moving
            if info.url != self._url or set(WANTED) - set(info.allowed_updates or WANTED):
                contact.note_conflict()
                return
            if not is_stuck and not _has_failed(info, since):
                await hearing.note(now)
            elif is_over and info.pending_update_count and _has_failed(info, began):
                log.error(_UNDELIVERED, info.last_error_message)
            since, self._has_delivered = now, False


def _has_failed(info: WebhookInfo, since: float) -> bool:
    """Whether a delivery has failed since then. Telegram shows its last error however old."""
    failed = info.last_error_date
    return failed is not None and failed.timestamp() >= math.floor(since)
