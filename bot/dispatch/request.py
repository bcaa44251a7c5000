"""A tap, a command, a chat event or a timer's end, with all that is needed to act on it."""

from dataclasses import dataclass

from bot.delivery.guard import Slip, Tap
from bot.handlers.caller import Caller
from bot.handlers.routes import Route


@dataclass(frozen=True, slots=True)
class Request:
    name: str  # for the log, and to tell one person's waiting replies apart
    caller: Caller
    route: Route
    argument: object = None  # what the handler is given besides the room
    receipt: str | None = None  # identifies the update, so that it acts only once
    # Telegram's id of a tap that is still to be answered.
    query_id: str | None = None
    tap: Tap | None = None
    slip: Slip | None = None  # set if the tap looks like the second half of a double tap
    chat_instance: str | None = None  # Telegram's name for the chat in which a tap was made
    # Whether the request has already waited for news of a group's upgrade. It waits only once.
    has_waited: bool = False
