"""The owner's /status. For anybody else, and outside their private chat, it is unknown."""

from bot.handlers.response import Response, show
from bot.handlers.room import Room
from bot.handlers.routes import Route
from bot.owner import screens
from bot.owner.watch import Vitals
from storage import facts, status

LANGUAGE = "the owner's language"


def show_status(room: Room, vitals: Vitals) -> Response:
    return show(screens.status(vitals, status.read(room.db, room.now), room.t))


def note_language(room: Room, _: None) -> Response:
    """Save the language for the alerts. It is a request of its own, so that /status only reads."""
    if facts.get(room.db, LANGUAGE) != room.t.language:
        facts.put(room.db, LANGUAGE, room.t.language)
    return Response()


SHOW = Route(show_status, is_repeatable=True, open_to_all=True)
NOTE_LANGUAGE = Route(note_language, open_to_all=True, is_event=True)
