"""What a button asks for, and how that is written in its 64 bytes.

Buttons outlive restarts and upgrades, so a code is never given a new meaning. Data that cannot be
read counts as an old button. Telegram passes on whatever a client sends, so none of it is trusted.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from rules.dice import Dice, Face
from rules.move import Move, Pizza
from rules.table import actions
from rules.table.actions import Action
from rules.table.seats import Level
from rules.table.state import Page


@dataclass(frozen=True)
class Act:
    """An action at a table. It can act on no other game or roll."""

    game: int
    roll: int
    action: Action


@dataclass(frozen=True)
class NewGame:
    """The Play button that opens a lobby."""


@dataclass(frozen=True)
class PlayAlone:
    """The Play button in private, which starts a game against a computer."""


@dataclass(frozen=True)
class OpenCard:
    """The 🙋 of an inline card."""

    language: str


@dataclass(frozen=True)
class SitDown:
    """Join the game that is on, in place of starting another."""

    game: int


@dataclass(frozen=True)
class NextLevel:
    game: int
    level: Level


@dataclass(frozen=True)
class Rematch:
    game: int


@dataclass(frozen=True)
class SeatGuest:
    game: int
    player: int


class Knob(StrEnum):
    MAX_SALT = "salt"
    TOKENS = "tokens"  # by a step, or 0 to follow the number of seats
    HINTS = "hints"
    EQUAL_TURNS = "equal"
    TIME_LIMIT = "time"  # each tap gives the next


@dataclass(frozen=True)
class Adjust:
    """A setting, from a game's lobby or, as game 0, from the menu of /settings."""

    game: int
    knob: Knob
    value: int


@dataclass(frozen=True)
class Speak:
    """The language, from a game's lobby or, as game 0, from the menu of /settings."""

    game: int
    language: str


@dataclass(frozen=True)
class AskLanguage:
    """The 🌐 button."""

    welcome: bool = False  # it is on the welcome, which follows in the new language


class Origin(StrEnum):
    """Where a list of languages was asked for, which decides what follows the choice."""

    COMMAND = "command"
    WELCOME = "welcome"
    SETTINGS = "settings"


@dataclass(frozen=True)
class MoreLanguages:
    """Turn to another part of a list of languages that is a message of its own."""

    origin: Origin
    part: int


@dataclass(frozen=True)
class AskRules:
    """The lobby's ❓ button."""


@dataclass(frozen=True)
class PickLanguage:
    """The language, from /language."""

    language: str
    welcome: bool = False


@dataclass(frozen=True)
class GoOn:
    """No to ending a game. Whoever asked may always take their own question back."""

    game: int
    asker: int


@dataclass(frozen=True)
class RemoveNobody:
    game: int
    asker: int


@dataclass(frozen=True)
class EndGame:
    game: int
    replace: bool


@dataclass(frozen=True)
class RemovePlayer:
    game: int
    seat: int
    seating: int
    consequence: int  # the code of what the question said that it would come to, or else 0


@dataclass(frozen=True)
class Quiet:
    on: bool


@dataclass(frozen=True)
class AskReview:
    game: int


@dataclass(frozen=True)
class AskLuck:
    game: int
    guest: int  # a guest's seat, or -1 for one's own


@dataclass(frozen=True)
class Forget:
    user_id: int
    sure: bool


@dataclass(frozen=True)
class Close:
    """Put a menu away."""

    asker: int


@dataclass(frozen=True)
class RenameGuest:
    player: int


@dataclass(frozen=True)
class ForgetGuest:
    player: int
    sure: bool


@dataclass(frozen=True)
class OpenLesson:
    lesson: int


@dataclass(frozen=True)
class Practise:
    """An action on the tutorial's board, whose whole state is the lesson and the step."""

    lesson: int
    step: int
    action: Action
    edition: int  # of the script


@dataclass(frozen=True)
class AskDaily:
    """A 🧾 on the welcome, an ending or a result. It does what /daily does."""


@dataclass(frozen=True)
class JoinScoreboard:
    """The 🧾 of a group's scoreboard, as it was drawn on this day."""

    day: int


@dataclass(frozen=True)
class LeaveScoreboards:
    """The 🚪 under an order's result."""


@dataclass(frozen=True)
class OrderMove:
    """An action on the board of the tapper's own order. It can act on no other day or roll."""

    day: int
    roll: int
    action: Action


KINDS: Mapping[str, type] = {
    "t": Act,
    "new": NewGame,
    "alone": PlayAlone,
    "card": OpenCard,
    "sit": SitDown,
    "again": Rematch,
    "next": NextLevel,
    "guest": SeatGuest,
    "set": Adjust,
    "speak": Speak,
    "langs": AskLanguage,
    "more": MoreLanguages,
    "rules": AskRules,
    "lang": PickLanguage,
    "on": GoOn,
    "end": EndGame,
    "out": RemovePlayer,
    "quiet": Quiet,
    "review": AskReview,
    "luck": AskLuck,
    "forget": Forget,
    "close": Close,
    "nobody": RemoveNobody,
    "rename": RenameGuest,
    "unguest": ForgetGuest,
    "lesson": OpenLesson,
    "try": Practise,
    "daily": AskDaily,
    "enter": JoinScoreboard,
    "hide": LeaveScoreboards,
    "o": OrderMove,
}
# What is missing here, such as a timer's word, no button can do.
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
    return any(data and data.startswith(f"{_CODES[Act]}:") for data in keyboard)


def quoted_by(data: object) -> tuple[int, int | None] | None:
    """The game and the roll that a button was drawn for, if it needs an open table.

    A lobby's buttons are for roll 0. The answer to a question holds for any roll.
    """
    match data:
        case Act():
            return data.game, data.roll
        case Adjust(game=0) | Speak(game=0):
            return None
        case SeatGuest() | Adjust() | Speak():
            return data.game, 0
        case SitDown() | GoOn() | EndGame() | RemovePlayer() | RemoveNobody():
            return data.game, None
    return None


def may_be_on_a_card(data: object) -> bool:
    """An inline card is one message, so it has no button that needs another, or is on another."""
    match data:
        case Act(action=action):
            return not isinstance(action, actions.AskName | actions.Gather | actions.Nudge)
        case Adjust(game=game) | Speak(game=game):
            return game != 0
    return isinstance(data, OpenCard | Rematch | NextLevel | AskRules | AskLuck | AskDaily)


def stepper(asked: object) -> str | None:
    """Tells apart the buttons that are meant to be tapped again and again. None for any other."""
    if isinstance(asked, Adjust):
        return asked.knob if asked.knob in {Knob.TOKENS, Knob.TIME_LIMIT} else None
    return (
        _CODES[type(asked)] if isinstance(asked, actions.SetLevel | actions.ChooseStarter) else None
    )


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
    Knob: Knob,
    Origin: Origin,
}
