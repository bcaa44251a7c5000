"""The Bot API under test, and a client that is fit for a real group."""

import asyncio
import ssl
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache

import aiohttp
import certifi
import pytest

from tests.bot.demo.standin.client import Client


@dataclass(frozen=True)
class Target:
    url: str
    token: str = field(repr=False)
    chat_id: int
    pause: float = 0
    """Seconds before each call."""
    posted: set = field(default_factory=set)
    """The ids of our messages that are still in the group."""


TARGET = pytest.StashKey[Target]()


@asynccontextmanager
async def connect(target):
    connector = aiohttp.TCPConnector(ssl=_certificates())
    async with aiohttp.ClientSession(connector=connector) as session:
        yield GroupClient(session, target)


class GroupClient(Client):
    """Calls in the target's group. It keeps the pace, hides the token, and notes what it posts."""

    def __init__(self, session, target):
        super().__init__(session, target)
        self._target = target
        self._posted = target.posted

    async def reply(self, method, **params):
        if method != "getMe" and "inline_message_id" not in params:
            params = {"chat_id": self._target.chat_id, **params}
        await asyncio.sleep(self._target.pause)
        body = await self._attempt(method, params)
        if body.get("error_code") == 429:
            await asyncio.sleep(body["parameters"]["retry_after"])
            body = await self._attempt(method, params)
        is_ours = params.get("chat_id", self._target.chat_id) == self._target.chat_id
        if not body["ok"] and is_ours and _is_shut_out(body):
            pytest.exit(f"Check the token and the group: {body['description']}", returncode=1)
        if body["ok"] and method.startswith("send"):
            self._posted.add(body["result"]["message_id"])
        elif body["ok"] and method == "deleteMessage":
            self._posted.discard(params["message_id"])
        return body

    async def post(self, html="A test", **params):
        return await self.call("sendMessage", text=html, parse_mode="HTML", **params)

    async def tidy_up(self):
        for message_id in sorted(self._posted):
            await self.reply("deleteMessage", message_id=message_id)

    async def _attempt(self, method, params):
        try:
            body = await super().reply(method, **params)
        except (aiohttp.ClientError, TimeoutError, ValueError, AssertionError) as error:
            failure = type(error).__name__
        else:
            if not body["ok"]:
                token = self._target.token.removesuffix("/test")
                body["description"] = body["description"].replace(token, "<token>")
            return body
        # aiohttp's errors quote the URL, which holds the token. Failing outside the `except`
        # keeps the error out of the report.
        pytest.fail(f"{method} got no reply from a Bot API ({failure})", pytrace=False)


def _is_shut_out(refusal):
    return (
        refusal["error_code"] in (401, 403, 404)
        or refusal["description"].endswith("chat not found")
        or "migrate_to_chat_id" in refusal.get("parameters", {})
    )


@cache
def _certificates():
    """The system's authorities and certifi's, which are the ones that the bot trusts."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
