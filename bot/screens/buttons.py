"""What a button asks for. `codec` writes these values into a button's data."""

from dataclasses import dataclass
from enum import StrEnum

from rules.table import actions
from rules.table.actions import Action
from rules.table.seats import Level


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
    TIME_LIMIT = "time"  # each tap chooses the next limit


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
    # `Consequence.code` of the outcome that the question warned of, or 0 if it warned of none.
    consequence: int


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
    edition: int  # the edition of the tutorial's script that drew the button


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
    """Whether a card can have this button.

    A card is one message, so it has no button that sends another message or belongs on one.
    """
    match data:
        case Act(action=action):
            return not isinstance(action, actions.AskName | actions.Gather | actions.Nudge)
        case Adjust(game=game) | Speak(game=game):
            return game != 0
    return isinstance(data, OpenCard | Rematch | NextLevel | AskRules | AskLuck | AskDaily)


def stepper(asked: object) -> str | None:
    """The name of the control, if it is meant to be tapped again and again, or else None."""
    if isinstance(asked, Adjust):
        return asked.knob if asked.knob in {Knob.TOKENS, Knob.TIME_LIMIT} else None
    return (
        type(asked).__name__
        if isinstance(asked, actions.SetLevel | actions.ChooseStarter)
        else None
    )
