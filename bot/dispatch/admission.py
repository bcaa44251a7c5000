"""ALLOWED_CHATS."""

from collections.abc import Set

from bot.handlers.room import Room
from storage import players


def is_allowed(room: Room, allowed: Set[int]) -> bool:
    """An upgraded group stays allowed, and its players may also play in private."""
    if not allowed or {room.chat.telegram_id, room.chat.former_id} & allowed:
        return True
    return room.caller.private and any(
        allowed & set(ids) for ids in players.chats_of(room.db, room.caller.chat_id)
    )
