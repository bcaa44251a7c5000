"""One request from the bot, and the hook through which a test interferes with it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any


@dataclass(eq=False, slots=True)
class Call:
    """`status` is None while the call is in flight, and 0 if its connection was lost."""

    method: str
    params: dict[str, Any]
    time: float
    status: int | None = None
    error: str | None = None

    @property
    def chat(self) -> int | str | None:
        """The chat's id, or the inline message's."""
        return self.params.get("chat_id", self.params.get("inline_message_id"))


Hook = Callable[[Call, Callable[[], Awaitable[None]]], Awaitable[None]]
"""Runs around every call. Its second argument is a function that carries the call out.

    async def lose_replies(call, take_effect):
        await take_effect()
        if call.method == "sendMessage":
            raise DroppedConnection

Raising `ApiError` or `DroppedConnection` fails the call; waiting holds it. If the hook returns
without having carried the call out, the stand-in does so then.
"""
