"""The chat's settings and language, from a lobby or from their own menus."""

from dataclasses import replace

from bot.handlers.game import board
from bot.handlers.response import Response, refuse, show
from bot.handlers.room import Room
from bot.handlers.table import sit_if_first
from bot.screens import prompts
from bot.screens.buttons import Adjust, AskLanguage, Knob, PickLanguage, Quiet, Speak
from bot.screens.lobby import settings
from bot.screens.screen import Screen
from bot.screens.texts import LANGUAGES
from rules.game import MAX_TOKENS, MIN_TOKENS, default_tokens
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.state import TIME_LIMITS, Options, Page
from rules.turn import VARIANTS
from storage import players


def open_menu(room: Room, _: str) -> Response:
    if room.game is None or room.game.table.game or room.seat is None:
        return show(_menu(room))
    room.act(actions.Show(Page.SETTINGS))
    return board(room, "")


def adjust(room: Room, data: Adjust) -> Response:
    t, old = room.t, room.chat.options
    if refusal := _barred(room, data.game):
        return refuse(room, refusal)
    new = _adjusted(room, data)
    if new != old:
        room.change_chat(replace(room.chat, options=new))
        room.act(actions.Configure(new))
    words = settings.toast(data.knob, new, t)
    return Response(words, edit=None if data.game or new == old else _menu(room))


def speak(room: Room, data: Speak) -> Response:
    if refusal := _barred(room, data.game) or _switch(room, data.language):
        return refuse(room, refusal)
    return Response(_speaking(room), edit=None if data.game else _menu(room))


def ask_language(room: Room, words: str | AskLanguage) -> Response:
    """`/language ru` needs no menu."""
    if isinstance(words, str) and words and not _switch(room, words.lower()):
        return Response(_speaking(room))
    return show(prompts.languages(room.t))


def pick_language(room: Room, data: PickLanguage) -> Response:
    if refusal := _switch(room, data.language):
        return refuse(room, refusal)
    return Response(_speaking(room), edit=prompts.notice(_speaking(room)))


def quiet(room: Room, data: Quiet) -> Response:
    room.remember_chat()
    players.set_quiet(room.db, room.chat, room.person(), data.on)
    t = room.t
    return Response(t.text("I won't call you here") if data.on else t.text("I'll call you"))


def _barred(room: Room, game_id: int) -> Refusal | None:
    """A lobby's menu is for its players. The menu of /settings is for the whole chat."""
    room.remember_chat()
    if not game_id:
        return None
    if not room.has(game_id) or room.view.table.game:
        return Refusal.OLD_BUTTON
    sit_if_first(room)
    return Refusal.NOT_SEATED if room.seat is None else None


def _adjusted(room: Room, data: Adjust) -> Options:
    options, value = room.chat.options, data.value
    match data.knob:
        case Knob.MAX_SALT:
            return replace(options, max_salt=value) if value in VARIANTS else options
        case Knob.HINTS:
            return replace(options, hints=bool(value))
        case Knob.EQUAL_TURNS:
            return replace(options, equal_turns=bool(value))
        case Knob.TIME_LIMIT:
            following = dict(zip(TIME_LIMITS, (*TIME_LIMITS[1:], None), strict=True))
            return replace(options, time_limit=following.get(options.time_limit))
        case Knob.TOKENS:
            seats = len(room.game.roster) if room.game else 0
            tokens = (options.tokens or default_tokens(seats)) + value
            return replace(
                options, tokens=max(MIN_TOKENS, min(MAX_TOKENS, tokens)) if value else None
            )


def _switch(room: Room, language: str) -> Refusal | None:
    if language not in LANGUAGES:
        return Refusal.OLD_BUTTON
    room.remember_chat()
    room.change_chat(replace(room.chat, language=language))
    return None


def _speaking(room: Room) -> str:
    # Translators: name your own language here.
    return room.t.text("I speak English here.")


def _menu(room: Room) -> Screen:
    return settings.menu(room.chat.options, bool(room.game and room.game.table.game), room.t)
