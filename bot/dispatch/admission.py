"""Whom the owner lets use the bot, by `block` and by ALLOWED_CHATS."""

from collections.abc import Iterator, Set
from sqlite3 import Connection

from bot.dispatch import effects
from bot.dispatch.request import Request
from bot.handlers.room import Room
from bot.screens.pages import Offer, card, way_in
from bot.screens.texts import texts_for
from storage import admissions, blocked, chats, timers
from storage.chats import Chat, Kind


def is_blocked(room: Room) -> bool:
    return blocked.any_of(room.db, room.chat.telegram_id, room.chat.former_id, room.caller.user_id)


def ignores(room: Room, request: Request) -> bool:
    """Whether the request gets no answer, because its caller or its chat is blocked.

    A blocked person may still ask in private to be erased.
    """
    route = request.route
    return not (route.is_event or (route.erases and room.caller.private)) and is_blocked(room)


def is_allowed(room: Room) -> bool:
    return _is_open(room.db, room.setup.allowed_chats, room.chat)


def offer(room: Room) -> Offer | None:
    """What to offer somebody who types the bot's name. `room` is that person's private chat."""
    if is_blocked(room):
        return None
    t = texts_for(room.caller.language)
    return card(room.caller.bot_username, t) if is_allowed(room) else way_in(t)


def admit(room: Room, request: Request) -> Iterator[effects.Effect]:
    """Whoever uses the bot in a listed group, by any command or tap, may play in private too."""
    db, allowed, user_id = room.db, room.setup.allowed_chats, room.caller.user_id
    is_use = request.receipt and not request.route.erases
    if not (allowed and user_id and is_use and room.chat.kind is Kind.GROUP and is_allowed(room)):
        return
    room.remember_chat()
    is_new = admissions.add(db, room.chat, user_id)
    if is_new and (private := chats.find(db, user_id)) and timers.release(db, private):
        yield effects.Redraw(user_id)


def follow_the_list(db: Connection, allowed: Set[int]) -> None:
    """Bring what is saved into line with ALLOWED_CHATS, which can change between two starts."""
    admissions.remove_unlisted(db, allowed)
    for chat in filter(None, (chats.find(db, each) for each in timers.chats_with_one(db))):
        if _is_open(db, allowed, chat):
            timers.release(db, chat)
        else:
            timers.hold(db, chat)


def _is_open(db: Connection, allowed: Set[int], chat: Chat) -> bool:
    """Whether requests from this chat are accepted.

    Anybody may sit down at a card, because `Room` starts its game only if an allowed person has a
    seat.
    """
    return chat.kind is Kind.INLINE or admissions.allows_chat(db, allowed, chat)
