"""What must follow a commit. A transaction returns a list of these, and does none of it itself."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace

from bot.delivery.guard import Tap
from bot.delivery.pace import Urgency
from bot.delivery.replies import Reply
from bot.dispatch.request import Request
from bot.handlers.response import Erased, Response
from bot.screens.prompts import plain_message
from bot.solver import Solver
from storage.chats import ChatId


@dataclass(frozen=True, slots=True)
class AnswerTap:
    query_id: str
    words: str
    alert: bool
    url: str | None


@dataclass(frozen=True, slots=True)
class Redraw:
    """Saved messages of this chat have fallen behind, so its sender has work."""

    chat_id: ChatId
    urgency: Urgency = Urgency.NOW


@dataclass(frozen=True, slots=True)
class SendReply:
    chat_id: ChatId
    reply: Reply


@dataclass(frozen=True, slots=True)
class Delete:
    """Delete a message at once, in a chat that is blocked or has no row in which to save that."""

    chat_id: ChatId
    message_id: int


@dataclass(frozen=True, slots=True)
class RetryNow:
    """An update has come from this chat, so the chat may accept our messages again."""

    chat_id: ChatId


@dataclass(frozen=True, slots=True)
class ShareBudget:
    """A tap has shown which Telegram chat a message is in, and so whose flood limit applies."""

    chat_id: ChatId
    chat_instance: str


@dataclass(frozen=True, slots=True)
class GuardAgainstRepeat:
    """This tap has changed something. If it is tapped twice, the second tap must not act."""

    chat_id: ChatId
    tap: Tap


@dataclass(frozen=True, slots=True)
class DropReplies:
    """Drop the waiting replies that were for an erased person, or may name them."""

    erased: Erased


@dataclass(frozen=True, slots=True)
class LookForUpgrade:
    """Find out whether this supergroup used to be one of these groups."""

    chat_id: ChatId
    former_ids: list[int]


@dataclass(frozen=True, slots=True)
class WaitForUpgrade:
    """Run the request again in a moment, when news of an upgrade may have come."""

    request: Request


@dataclass(frozen=True, slots=True)
class AskSolver:
    request: Request
    work: Callable[[Solver], Awaitable[Response]]


@dataclass(frozen=True, slots=True)
class AskIfAdmin:
    """Run the request again if Telegram says that its caller is an admin, or else refuse it."""

    request: Request
    refusal: Response


Effect = (
    AnswerTap
    | Redraw
    | SendReply
    | Delete
    | RetryNow
    | ShareBudget
    | GuardAgainstRepeat
    | DropReplies
    | LookForUpgrade
    | WaitForUpgrade
    | AskSolver
    | AskIfAdmin
)


def of_response(request: Request, response: Response) -> Iterator[Effect]:
    """The effects that bring a response to its caller."""
    caller, screens = request.caller, response.send
    if response.unless_admin:
        yield AskIfAdmin(request, replace(response, unless_admin=False))
        return
    if request.query_id and (response.words or response.url):
        yield AnswerTap(request.query_id, response.words, response.alert, response.url)
        request = replace(request, query_id=None)  # a tap takes only one answer
    elif response.words and not screens:
        screens = [plain_message(response.words)]
    for number, screen in enumerate(screens):
        slot = (request.name, caller.user_id, number)
        reply = Reply(
            slot, screen, caller.thread, asker=caller.user_id, on_arrival=response.on_arrival
        )
        yield SendReply(caller.chat_id, reply)
    if response.edit and caller.button_is_there:
        assert caller.tapped
        yield SendReply(caller.chat_id, Reply(caller.tapped, response.edit, edits=caller.tapped))
    if response.later:
        yield AskSolver(request, response.later)
