"""The chat's settings and language, from a lobby or from their own menus."""

from dataclasses import replace

from bot.handlers import access
from bot.handlers.game import board
from bot.handlers.response import Response, refuse, show
from bot.handlers.room import Room
from bot.handlers.table import sit_if_first
from bot.screens import languages, pages
from bot.screens.buttons import (
    Adjust,
    AskLanguage,
    Knob,
    MoreLanguages,
    Origin,
    PickLanguage,
    Quiet,
    Speak,
)
from bot.screens.lobby import settings
from bot.screens.screen import Screen
from bot.screens.texts import LANGUAGES, Texts, closest
from rules.game import MAX_TOKENS, MIN_TOKENS, default_tokens
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.state import TIME_LIMITS, Options, Page
from rules.turn import VARIANTS
from storage import players


def open_menu(room: Room, _: str) -> Response:
    if room.game_is_on or room.seat is None:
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
    words = settings.toast(data.knob, new, t, game_is_on=room.game_is_on)
    return Response(words, edit=None if data.game or new == old else _menu(room))


def speak(room: Room, data: Speak) -> Response:
    """A lobby stays on its list of languages, so that a wrong tap is put right by the next."""
    if refusal := _barred(room, data.game) or _switch(room, data.language):
        return refuse(room, refusal)
    return Response(_speaking(room.chat_texts), edit=None if data.game else _menu(room))


def ask_language(room: Room, words: str) -> Response:
    """`/language ru` needs no menu."""
    language = closest(words)
    if language is None:
        return show(languages.menu(Origin.COMMAND, room.chat_texts))
    if refusal := _barred(room, 0) or _switch(room, language):
        return refuse(room, refusal)
    return Response(_speaking(room.chat_texts))


def offer_languages(room: Room, data: AskLanguage) -> Response:
    if refusal := _barred(room, 0):
        return refuse(room, refusal)
    menu = languages.menu(Origin.WELCOME if data.welcome else Origin.SETTINGS, room.chat_texts)
    # The tapped message goes, and comes back in the language that is chosen.
    return Response(room.t.text("The languages are below"), send=[menu], dismiss=True)


def more_languages(room: Room, data: MoreLanguages) -> Response:
    if refusal := _barred(room, 0):
        return refuse(room, refusal)
    menu = languages.menu(data.origin, room.chat_texts, data.part)
    return Response(f"🌐 {room.t.own_name}", edit=menu)


def pick_language(room: Room, data: PickLanguage) -> Response:
    if refusal := _barred(room, 0) or _switch(room, data.language):
        return refuse(room, refusal)
    words, caller = _speaking(room.chat_texts), room.caller
    if not data.welcome:
        return Response(words, dismiss=True)
    hello = pages.hello(caller.bot_username, caller.private, room.chat_texts)
    return Response(words, send=[hello], dismiss=True)


def quiet(room: Room, data: Quiet) -> Response:
    room.remember_chat()
    players.set_quiet(room.db, room.chat, room.person(), data.on, room.now)
    t = room.t
    return Response(t.text("I won't call you here") if data.on else t.text("I'll call you"))


def _barred(room: Room, game_id: int) -> Refusal | None:
    """Why the caller may not change the settings, or None if they may.

    `game_id` is the game's id for the menu in a lobby, and 0 for any other menu.
    """
    room.remember_chat()
    if game_id:
        sit_if_first(room)
    return access.players_only(room)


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


def _speaking(t: Texts) -> str:
    # Translators: name your own language here.
    return t.text("I speak English here.")


def _menu(room: Room) -> Screen:
    return settings.menu(room.chat.options, room.game_is_on, room.caller.asker, room.chat_texts)
