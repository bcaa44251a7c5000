"""Any name, made fit to show: visible, short, harmless to its line, and unlike the others."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from bot.screens.texts import Texts
from rules.table.seats import Level
from storage.players import Player

LONGEST = 32
LONGEST_GUEST = 64  # as long as a name in Telegram
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
# Unicode classes these characters as letters or symbols, but they are invisible.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
# These two signs mark a game's ending and its roll, so they are taken out of names.
_RESERVED = "🏁🎲"
_BUTTON_SIGNS = re.compile("[🙋▶🤖🧒⚖⚙⏱🍕✋✏💡🔁📈]\ufe0f?")
# Telegram would turn these into a mention, a command or a link.
_LINKABLE = re.compile(r"@(?=\w)|(?<![\w/<>])/(?=\w)|(?<=\w)\.(?=[^\W\d]{2})")


@lru_cache(maxsize=4096)
def tidy(name: str) -> str:
    """The name as it is shown, or nothing if nothing of it can be seen."""
    kept, marks = [], 0
    for sign in unicodedata.normalize("NFC", " ".join(name.split())):
        kind = unicodedata.category(sign)
        marks = marks + 1 if kind in {"Mn", "Me"} else 0
        hidden = kind in {"Cc", "Cf", "Cs"} and sign not in _JOINERS
        if not hidden and marks <= 3 and sign not in _FILLERS + _RESERVED:
            kept.append(sign)
    shown = " ".join("".join(kept).split())
    if all(unicodedata.category(sign)[0] in "MZ" or sign in _JOINERS for sign in shown):
        return ""
    shown = shown if len(shown) <= LONGEST else shown[: LONGEST - 1].rstrip() + "…"
    shown = _LINKABLE.sub("\\g<0>\N{WORD JOINER}", shown)
    if any(unicodedata.bidirectional(sign) in {"R", "AL", "AN"} for sign in shown):
        return f"\N{FIRST STRONG ISOLATE}{shown}\N{POP DIRECTIONAL ISOLATE}"
    return shown


def name_of(player: Player, t: Texts) -> str:
    return t.text("Anonymous") if player.name is None else tidy(player.name) or t.text("Player")


def level_name(level: Level, t: Texts) -> str:
    match level:
        case Level.BEGINNER:
            return t.text("Trainee")
        case Level.STEADY:
            return t.text("Cook")
        case Level.MASTER:
            return t.text("Chef")


def told_apart(names: Sequence[str]) -> list[str]:
    """Number each name that an earlier one already has."""
    taken: dict[str, str] = {}
    last_number: dict[str, int] = {}  # by appearance, so that no number is tried twice
    for name in names:
        shown, number = name, last_number.get(_appearance(name), 1)
        while _appearance(shown) in taken:
            number += 1
            shown = f"{name} ({number})"
        taken[_appearance(shown)], last_number[_appearance(name)] = shown, number
    return list(taken.values())


def labels(regulars: Sequence[Player], t: Texts) -> dict[int, str]:
    """Each player's one label in a chat, by id. The first to have come keeps the plain name."""
    shown = told_apart([name_of(player, t) for player in regulars])
    return {player.id: label for player, label in zip(regulars, shown, strict=True)}


def for_label(name: str) -> str:
    """The name without the emoji that our buttons use, so that it cannot pass for a button."""
    return _BUTTON_SIGNS.sub("", name).strip() or "…"


def mention(player: Player | None, name: str) -> Markup:
    if player is None or player.user_id is None:
        return Markup.escape(name)
    return Markup('<a href="tg://user?id=%d">%s</a>') % (player.user_id, name)


@lru_cache(maxsize=4096)
def _appearance(name: str) -> str:
    return "".join(s for s in name.casefold() if unicodedata.category(s) != "Cf" and s != "\ufe0f")
