"""A tap, a command or a notice, with all that is needed to act on it."""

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
    receipt: str | None = None  # names the update, so that it acts only once
    query_id: str | None = None  # of a tap that is still to be answered
    tap: Tap | None = None
    slip: Slip | None = None  # the tap looks like the second half of a double tap
    chat_instance: str | None = None  # Telegram's name for the chat in which a tap was made
    has_waited: bool = False  # for the notice of an upgrade, which it does only once
