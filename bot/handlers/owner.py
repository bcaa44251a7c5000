"""For whoever runs the bot."""

from bot.handlers.response import Response, show
from bot.handlers.room import Room
from bot.screens import owner as screens
from bot.watch import Vitals
from storage import facts, status

LANGUAGE = "the owner's language"


def show_ids(room: Room, _: str) -> Response:
    return show(screens.ids(room.caller.user_id, room.chat.telegram_id, room.t))


def show_status(room: Room, vitals: Vitals) -> Response:
    return show(screens.status(vitals, status.read(room.db, room.now), room.t))


def note_language(room: Room, _: None) -> Response:
    """For the alerts. It is apart from `/status`, which has to work when nothing can be saved."""
    if facts.get(room.db, LANGUAGE) != room.t.language:
        facts.put(room.db, LANGUAGE, room.t.language)
    return Response()
