"""The methods through which the bot gets its updates: a long poll or a webhook, never both."""

import asyncio
import re
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from bot.demo.standin.api.parameters import Object
from bot.demo.standin.api.webhook import Webhook
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.updates import Updates

_OTHER_POLL = (
    "terminated by other getUpdates request; make sure that only one bot instance is running"
)
_WEBHOOK_IS_ACTIVE = (
    "can't use getUpdates method while webhook is active; "
    "use deleteWebhook to delete the webhook first"
)
_KINDS = (
    "message",
    "edited_message",
    "callback_query",
    "inline_query",
    "my_chat_member",
    "chat_member",
)


class Feed:
    def __init__(self, updates: Updates, real_time: bool) -> None:
        self.webhook_url = ""
        self.poll_ends_at = 0.0
        self.holds_polls = True
        self._real_time = real_time
        self.reverse_proxy: str | None = None
        self._updates = updates
        self._webhook: Webhook | None = None
        self._poll: asyncio.Future[ApiError | None] | None = None
        updates.on_push.append(lambda _: self.end_poll())

    @property
    def is_parked(self) -> bool:
        """Whether a long poll is waiting for news."""
        return self._poll is not None and not self._poll.done()

    def end_poll(self, error: ApiError | None = None) -> None:
        if self._poll is not None and not self._poll.done():
            self._poll.set_result(error)

    async def get_updates(
        self,
        *,
        offset: int = 0,
        limit: int = 100,
        timeout: int = 0,
        allowed_updates: list[Any] | None = None,
    ) -> list[Object]:
        if self._webhook:
            raise ApiError.conflict(_WEBHOOK_IS_ACTIVE)
        if not 1 <= limit <= 100 or timeout < 0:
            raise ApiError.bad_request("limit or timeout is out of range")
        self._allow(allowed_updates)
        self.end_poll(ApiError.conflict(_OTHER_POLL))
        self._updates.confirm(offset)
        if (batch := self._updates.oldest(limit)) or not timeout or not self.holds_polls:
            return batch
        poll = self._poll = asyncio.get_running_loop().create_future()
        self.poll_ends_at = self._updates.now() + timeout
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout if self._real_time else None):
                if error := await poll:
                    raise error
        return self._updates.oldest(limit)

    async def set_webhook(
        self,
        *,
        url: str,
        secret_token: str | None = None,
        max_connections: int = 40,
        allowed_updates: list[Any] | None = None,
        drop_pending_updates: bool = False,
    ) -> bool:
        if secret_token is not None and not re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret_token):
            raise ApiError.bad_request("secret token contains unallowed characters")
        if not 1 <= max_connections <= 100:
            raise ApiError.bad_request("max_connections is out of range")
        target = self._target(url) if url else None
        self._allow(allowed_updates)
        same = self._webhook and self._webhook.settings == (target, secret_token, max_connections)
        if same and url == self.webhook_url and not drop_pending_updates:
            return True
        await self.delete_webhook(drop_pending_updates=drop_pending_updates)
        if target:
            self.end_poll(ApiError.conflict("terminated by setWebhook request"))
            self._webhook = Webhook(self._updates, target, secret_token, max_connections)
            self.webhook_url = url
        return True

    async def delete_webhook(self, *, drop_pending_updates: bool = False) -> bool:
        if drop_pending_updates:
            self._updates.pending.clear()
        while webhook := self._webhook:
            self._webhook, self.webhook_url = None, ""
            await webhook.close()
        return True

    def get_webhook_info(self) -> Object:
        info = {
            "url": self.webhook_url,
            "has_custom_certificate": False,
            "pending_update_count": len(self._updates.pending),
        }
        if self._updates.allowed:
            info["allowed_updates"] = self._updates.allowed
        if self._webhook:
            info |= self._webhook.last_error
        return info

    def _allow(self, kinds: list[Any] | None) -> None:
        if kinds is None:
            return
        if any(kind not in _KINDS for kind in kinds):
            raise ApiError.bad_request("allowed_updates names an unsupported kind of update")
        self._updates.allowed = kinds

    def _target(self, url: str) -> str:
        """Where to post. The stand-in never connects to anything but loopback."""
        try:
            public = urlsplit(url)
            port = public.port
        except ValueError as error:
            raise ApiError.bad_request("invalid webhook URL specified") from error
        if _is_loopback(url):
            return url
        if public.scheme != "https":
            raise ApiError.bad_request("bad webhook: An HTTPS URL must be provided for webhook")
        if port not in (None, 80, 88, 443, 8443):
            raise ApiError.bad_request(
                "bad webhook: Webhook can be set up only on ports 80, 88, 443 or 8443"
            )
        if not self.reverse_proxy or not _is_loopback(self.reverse_proxy):
            raise ApiError.bad_request("bad webhook: Failed to resolve host")
        return self.reverse_proxy + public.path


def _is_loopback(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme == "http" and parts.hostname in ("127.0.0.1", "::1", "localhost")
