"""Noticing that a new supergroup is a group that we know, before or without the notices of that.

Telegram tells of an upgrade in the old chat and in the new one. It also says that the bot was added
to the new chat. These come in any order, and the players' own updates may come before them all.
"""

from collections import deque
from contextlib import suppress
from functools import partial

from telegram.constants import ChatAction
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.delivery.delivery import Delivery
from bot.dispatch import admission
from bot.dispatch.request import Request
from bot.handlers import routes
from bot.handlers.room import Room
from bot.running.retry import retry
from storage import players
from storage.chats import ChatId

NOTICE_WAIT = 3.0
# Supergroups' ids lie below this, and plain groups' above.
_SUPERGROUPS = -(10**12)
_MOST_TRIED = 3
_ATTEMPTS = 10
_REMEMBERED = 1000


def is_added_by_upgrade(room: Room, request: Request) -> bool:
    """Whether the bot is said to be added to an upgraded group that has never removed it."""
    return request.route is routes.ADDED and bool(room.chat.former_id) and not room.chat.silenced


def must_wait_for_notice(room: Room, request: Request) -> bool:
    """Whether the request would get a welcome or a refusal that an upgrade would make wrong."""
    route = request.route
    if request.has_waited or room.chat.silenced or not _may_be_upgraded(room):
        return False
    return route is routes.ADDED or not (
        route.is_notice or route.open_to_all or admission.is_allowed(room)
    )


def _may_be_upgraded(room: Room) -> bool:
    chat_id = room.chat.telegram_id
    return isinstance(chat_id, int) and chat_id <= _SUPERGROUPS and not room.chat.former_id


def possible_former_ids(room: Room) -> list[int]:
    """If the caller has never played in this supergroup: the plain groups where they have."""
    chat, user_id = room.chat, room.caller.user_id
    if not _may_be_upgraded(room) or user_id is None or room.seat is not None:
        return []
    known = [chat_id for chat_id, _ in players.chats_of(room.db, user_id)]
    groups = [
        chat_id for chat_id in known if isinstance(chat_id, int) and _SUPERGROUPS < chat_id < 0
    ]
    return [] if chat.telegram_id in known else groups[:_MOST_TRIED]


class MissedUpgrades:
    """Telegram refuses a send to an upgraded group with its new id. "Typing…" counts as a send."""

    def __init__(self, delivery: Delivery) -> None:
        self._delivery = delivery
        # People can see "typing…", so each pair of chats is tried only once.
        self._tried: deque[tuple[ChatId, int]] = deque(maxlen=_REMEMBERED)

    def look_for(self, chat_id: ChatId, former_ids: list[int]) -> None:
        for old_id in former_ids:
            if (chat_id, old_id) not in self._tried:
                self._tried.append((chat_id, old_id))
                self._delivery.context.tasks.spawn(self._keep_asking(old_id))

    async def _keep_asking(self, old_id: int) -> None:
        with suppress(TelegramError):
            await retry(
                partial(self._ask, old_id),
                self._delivery.context.clock,
                unless=(BadRequest, Forbidden),  # the bot is no longer in that group
                attempts=_ATTEMPTS,
            )

    async def _ask(self, old_id: int) -> None:
        try:
            await self._delivery.context.bot.send_chat_action(old_id, ChatAction.TYPING)
        except ChatMigrated as moved:
            await self._delivery.follow_upgrade(old_id, moved.new_chat_id)
