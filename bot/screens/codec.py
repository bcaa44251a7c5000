"""How a button's data is written in its 64 bytes, and read again.

Buttons outlive restarts and upgrades, so a code is never given a new meaning. Data that cannot be
read counts as an old button. Telegram passes on whatever a client sends, so none of it is trusted.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import fields
from typing import Any

from bot.screens import buttons
from rules.dice import Dice, Face
from rules.move import Move, Pizza
from rules.table import actions
from rules.table.seats import Level
from rules.table.state import Page

KINDS: Mapping[str, type] = {
    "t": buttons.Act,
    "new": buttons.NewGame,
    "alone": buttons.PlayAlone,
    "card": buttons.OpenCard,
    "sit": buttons.SitDown,
    "again": buttons.Rematch,
    "next": buttons.NextLevel,
    "guest": buttons.SeatGuest,
    "set": buttons.Adjust,
    "speak": buttons.Speak,
    "langs": buttons.AskLanguage,
    "more": buttons.MoreLanguages,
    "rules": buttons.AskRules,
    "lang": buttons.PickLanguage,
    "on": buttons.GoOn,
    "end": buttons.EndGame,
    "out": buttons.RemovePlayer,
    "quiet": buttons.Quiet,
    "review": buttons.AskReview,
    "luck": buttons.AskLuck,
    "forget": buttons.Forget,
    "close": buttons.Close,
    "nobody": buttons.RemoveNobody,
    "rename": buttons.RenameGuest,
    "unguest": buttons.ForgetGuest,
    "lesson": buttons.OpenLesson,
    "try": buttons.Practise,
    "daily": buttons.AskDaily,
    "enter": buttons.JoinScoreboard,
    "hide": buttons.LeaveScoreboards,
    "o": buttons.OrderMove,
}
# The actions that a button can carry. Others, such as a timer's `TimeUp`, are left out so that no
# client can forge them.
ACTIONS: Mapping[str, type] = {
    "join": actions.Join,
    "leave": actions.Leave,
    "remove": actions.Remove,
    "robot": actions.AddComputer,
    "level": actions.SetLevel,
    "name": actions.AskName,
    "show": actions.Show,
    "first": actions.ChooseStarter,
    "call": actions.Gather,
    "start": actions.Start,
    "bake": actions.Bake,
    "unbake": actions.Unbake,
    "go": actions.Play,
    "roll": actions.Roll,
    "stop": actions.Stop,
    "pick": actions.Picker,
    "die": actions.Toggle,
    "hint": actions.Hint,
    "nudge": actions.Nudge,
    "skip": actions.Skip,
}
_CODES = {kind: code for known in (KINDS, ACTIONS) for code, kind in known.items()}
_NUMBER = re.compile(r"-?[0-9]{1,18}")  # within what SQLite can bind


def encode(data: object) -> str:
    return ":".join([_CODES[type(data)], *map(_written, vars(data).values())])


def decode(text: str) -> object | None:
    """One of `KINDS`, or None for anything that no button of ours carries."""
    words = iter(text.split(":"))
    try:
        data = _read(KINDS, words)
    except (ValueError, KeyError, StopIteration):
        return None
    return data if next(words, None) is None else None


def act_at_a_table(keyboard: Iterable[str | None]) -> bool:
    """Whether these are the data of a lobby's buttons, or a board's."""
    return any(data and data.startswith(f"{_CODES[buttons.Act]}:") for data in keyboard)


def _written(value: object) -> str:
    if type(value) in _CODES:
        return encode(value)
    if isinstance(value, Move):
        return "+".join([*map(str, value.bake), str(value.keep)])
    return str(int(value)) if isinstance(value, int) else str(value)


def _read(known: Mapping[str, type], words: Iterator[str]) -> object:
    kind = known[next(words)]
    values = [
        _read(ACTIONS, words) if field.name == "action" else _READERS[field.type](next(words))
        for field in fields(kind)
    ]
    return kind(*values)


def _number(word: str) -> int:
    if not _NUMBER.fullmatch(word):
        raise ValueError(word)
    return int(word)


def _move(word: str) -> Move:
    """A move that rolls on, or bakes the fifth pizza: `CCC*+**` bakes one, and keeps two salts."""
    *bake, keep = word.split("+")
    return Move([Pizza.parse(each) for each in bake], Dice.parse(keep))


_READERS: Mapping[Any, Callable[[str], object]] = {
    int: _number,
    bool: {"0": False, "1": True}.__getitem__,
    str: str,
    Face: lambda word: Face(_number(word)),
    Pizza: Pizza.parse,
    Move: _move,
    Level: Level,
    Page: Page,
    buttons.Knob: buttons.Knob,
    buttons.Origin: buttons.Origin,
}
