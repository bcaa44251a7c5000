"""Noticing that a new supergroup is a group that we know, even if Telegram has not said so yet.

Telegram tells of an upgrade in the old chat and in the new one. It also says that the bot was added
to the new chat. These come in any order, and the players' own updates may come before them all.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from telegram.constants import ChatAction
from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.delivery.delivery import Delivery
from bot.dispatch import admission, effects
from bot.dispatch.request import Request
from bot.handlers import routes
from bot.handlers.room import Room
from bot.running.retry import retry
from storage import players
from storage.chats import ChatId

UPGRADE_WAIT = 3.0
# Supergroups' ids lie below this, and plain groups' above.
_SUPERGROUPS = -(10**12)
_MOST_TRIED = 3
_ATTEMPTS = 10
_REMEMBERED = 1000


def without_false_welcome(room: Room, request: Request) -> Request:
    """Keep an upgraded group from being welcomed as if it were new.

    Telegram says that the bot was added to the supergroup. That deserves a welcome only if the bot
    had been removed.
    """
    is_false = request.route is routes.ADDED and room.chat.former_id and not room.chat.silenced
    return replace(request, route=routes.NEW_RIGHTS) if is_false else request


def must_wait_for_upgrade(room: Room, request: Request) -> bool:
    """Whether the request should wait a moment for news of an upgrade.

    An unknown supergroup would be welcomed, or turned away under ALLOWED_CHATS. Both are wrong if
    it turns out to be a group that we know.
    """
    route = request.route
    if request.has_waited or room.chat.silenced or not _may_be_upgraded(room):
        return False
    return route is routes.ADDED or not (
        route.is_event or route.open_to_all or admission.is_allowed(room)
    )


def _may_be_upgraded(room: Room) -> bool:
    chat_id = room.chat.telegram_id
    return isinstance(chat_id, int) and chat_id <= _SUPERGROUPS and not room.chat.former_id


def searches(room: Room, request: Request) -> Iterator[effects.Effect]:
    """Look for a missed upgrade if the caller has never played in this supergroup.

    The supergroup may be one of the plain groups in which they have played.
    """
    chat_id, user_id = room.chat.telegram_id, room.caller.user_id
    if request.route.is_event or not _may_be_upgraded(room) or not user_id or room.seat is not None:
        return
    known = [each for each, _ in players.chats_of(room.db, user_id)]
    groups = [each for each in known if isinstance(each, int) and _SUPERGROUPS < each < 0]
    if chat_id not in known:
        yield effects.LookForUpgrade(chat_id, groups[:_MOST_TRIED])


class MissedUpgrades:
    """Finds out whether a group has been upgraded, by showing "typing…" in it.

    Telegram rejects that call for an upgraded group, and its error gives the supergroup's id.
    """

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
