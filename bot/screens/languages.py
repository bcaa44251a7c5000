"""The choice of a language. The list is shown in parts, each of which fits a small phone."""

from collections.abc import Callable
from functools import partial
from math import ceil

from markupsafe import Markup

from bot.screens.buttons import MoreLanguages, Origin, PickLanguage, Speak
from bot.screens.screen import Button, Row, Screen, Style, button, in_rows
from bot.screens.texts import LANGUAGES, Texts, texts_for

_MOST_AT_ONCE = 12


def menu(origin: Origin, t: Texts, part: int = 0) -> Screen:
    """The choice as a message of its own."""
    choices: dict[Origin, Callable[[str], object]] = {
        Origin.COMMAND: PickLanguage,
        Origin.WELCOME: partial(PickLanguage, welcome=True),
        Origin.SETTINGS: partial(Speak, 0),
    }
    return Screen(question(t), rows(t, part, choices[origin], partial(MoreLanguages, origin)))


def question(t: Texts) -> Markup:
    return t.html("🌐 Which language shall I speak here?")


def rows(
    t: Texts,
    part: int,
    choice: Callable[[str], object],
    turn_to: Callable[[int], object],
    *beside: Button,
) -> list[Row]:
    """One part of the list. Under it are the way to the next part, if any, and `beside`.

    The button to the next part has no word, since its reader may not know the chat's language.
    """
    parts = ceil(len(LANGUAGES) / _MOST_AT_ONCE)
    size, part = ceil(len(LANGUAGES) / parts), part % parts
    shown = (
        button(texts_for(code).own_name, choice(code), Style.BLUE if code == t.language else None)
        for code in LANGUAGES[part * size : (part + 1) * size]
    )
    onward = [button(f"{part + 1}/{parts} ➡️", turn_to((part + 1) % parts))] if parts > 1 else []
    return [*in_rows(shown, 2), *in_rows([*onward, *beside], 2)]
