"""ALLOWED_CHATS, and noticing that a strange supergroup is a group that we know."""

from collections.abc import Set

from bot.play.room import Room
from storage import players

# Supergroups' ids lie below this, and plain groups' above.
_SUPERGROUPS = -(10**12)
_MOST_SUSPECTS = 3


def is_allowed(room: Room, allowed: Set[int]) -> bool:
    """An upgraded group stays allowed, and its players may also play in private."""
    if not allowed or {room.chat.telegram_id, room.chat.former_id} & allowed:
        return True
    return room.caller.private and any(
        allowed & set(ids) for ids in players.haunts(room.db, room.caller.chat_id)
    )


def suspects(room: Room) -> list[int]:
    """Plain groups that this chat may have been, had we missed both notices of its upgrade.

    They are where the caller has played, if the caller has never played here.
    """
    chat, user_id = room.chat, room.caller.user_id
    if chat.telegram_id > _SUPERGROUPS or chat.former_id or user_id is None:
        return []
    known = [chat_id for chat_id, _ in players.haunts(room.db, user_id)]
    groups = [chat_id for chat_id in known if _SUPERGROUPS < chat_id < 0]
    return [] if chat.telegram_id in known else groups[:_MOST_SUSPECTS]
