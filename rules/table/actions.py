"""Everything that anybody can do at a table."""

from dataclasses import dataclass

from rules.dice import Face
from rules.move import Move, Pizza
from rules.table.seats import Level
from rules.table.state import Options, Page


@dataclass(frozen=True)
class Join:
    """Take a seat, or come back to one."""


@dataclass(frozen=True)
class Leave:
    """Get up, with one's guests."""


@dataclass(frozen=True)
class Remove:
    seat: int
    seating: int


@dataclass(frozen=True)
class Configure:
    """A running game keeps its rules, and takes only the hints and the time limit."""

    options: Options


@dataclass(frozen=True)
class CallOff:
    """End the game early: no winner and no record. The caller has checked who may."""


@dataclass(frozen=True)
class AddComputer:
    """Seat a computer player of the usual level."""


@dataclass(frozen=True)
class SetLevel:
    seat: int
    seating: int
    level: Level


@dataclass(frozen=True)
class AskName:
    """Ask for a guest seat. The table only checks that there is one to give."""


@dataclass(frozen=True)
class AddGuest:
    """Seat somebody whom the actor plays for."""


@dataclass(frozen=True)
class Show:
    page: Page
    part: int = 0


@dataclass(frozen=True)
class ChooseStarter:
    seat: int
    seating: int


@dataclass(frozen=True)
class Gather:
    """Use up the lobby's one invitation to the chat's regulars."""


@dataclass(frozen=True)
class Start:
    first: int = 0


@dataclass(frozen=True)
class Bake:
    """Add a pizza to the draft, in the picker."""

    pizza: Pizza


@dataclass(frozen=True)
class Unbake:
    """Take back one of the draft's pizzas. It is named, so that a second tap has nothing to do."""

    pizza: Pizza


@dataclass(frozen=True)
class Roll:
    """Set the picked dice aside, if any, and roll."""


@dataclass(frozen=True)
class Stop:
    """Bake all that the roll allows, and take the tokens."""


@dataclass(frozen=True)
class Picker:
    open: bool


@dataclass(frozen=True)
class Toggle:
    face: Face
    place: int


@dataclass(frozen=True)
class Hint:
    """Ask for advice. The table only checks that the actor may."""


@dataclass(frozen=True)
class Play:
    """A whole move, from a button or a computer. Any draft is dropped."""

    move: Move


@dataclass(frozen=True)
class Wait:
    """A timer's word that the player has been idle for another spell."""


@dataclass(frozen=True)
class Remind:
    """A timer's word that most of the time limit has passed."""


@dataclass(frozen=True)
class TimeUp:
    """A timer's word that the time limit has passed."""


@dataclass(frozen=True)
class Nudge:
    """Remind the idle player."""


@dataclass(frozen=True)
class Skip:
    """End the idle player's turn."""


AnyTimeAction = Join | Leave | Remove | Configure | CallOff
LobbyAction = AddComputer | SetLevel | AskName | AddGuest | Show | ChooseStarter | Gather | Start
MoverAction = Bake | Unbake | Roll | Stop | Picker | Toggle | Hint | Play
IdleAction = Wait | Remind | TimeUp | Nudge | Skip
Action = AnyTimeAction | LobbyAction | MoverAction | IdleAction
