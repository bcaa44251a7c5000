"""Whom the owner lets use the bot, by `block` and by ALLOWED_CHATS."""

from bot.handlers.room import Room
from storage import blocked, players
from storage.chats import ChatId, Kind


def may_play(room: Room) -> bool:
    return not is_blocked(room) and is_allowed(room)


def is_blocked(room: Room) -> bool:
    return blocked.any_of(room.db, room.chat.telegram_id, room.chat.former_id, room.caller.user_id)


def is_allowed(room: Room) -> bool:
    """An upgraded group stays allowed, and its players may also play in private.

    Only somebody who may do that is offered an inline card, and the card is then open to all.
    """
    allowed = room.setup.allowed_chats
    if not allowed or room.chat.kind is Kind.INLINE:
        return True
    ids: set[ChatId | None] = {room.chat.telegram_id, room.chat.former_id}
    if room.caller.private:
        ids = ids.union(*players.chats_of(room.db, int(room.caller.chat_id)))
    return not allowed.isdisjoint(ids)
