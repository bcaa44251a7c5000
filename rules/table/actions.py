"""Everything that anybody can do at a table."""

from dataclasses import dataclass

from rules.dice import Dice, Face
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
    """A running game keeps its variant and tokens, and takes only the rest."""

    options: Options


@dataclass(frozen=True)
class CallOff:
    """End the game early: no winner and no record."""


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
    """Ask for a guest seat. The name follows in a message."""


@dataclass(frozen=True)
class AddGuest:
    """Seat somebody whom the actor plays for."""


@dataclass(frozen=True)
class Show:
    page: Page


@dataclass(frozen=True)
class ChooseStarter:
    seat: int
    seating: int


@dataclass(frozen=True)
class Gather:
    """Use up the lobby's one call for players."""


@dataclass(frozen=True)
class Start:
    first: int = 0


@dataclass(frozen=True)
class Bake:
    pizza: Pizza


@dataclass(frozen=True)
class Undo:
    """Take back the draft's bakes, all at once, so that a second tap has nothing to do."""


@dataclass(frozen=True)
class Keep:
    """Set these dice aside and roll."""

    dice: Dice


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
    """Ask for advice. The table only notes it."""


@dataclass(frozen=True)
class Play:
    """A whole move at once, as a computer makes it."""

    move: Move


@dataclass(frozen=True)
class Wait:
    """A timer's word that the player has been idle for another spell."""


@dataclass(frozen=True)
class Nudge:
    """Remind the idle player."""


@dataclass(frozen=True)
class Skip:
    """End the idle player's turn."""


AnyTimeAction = Join | Leave | Remove | Configure | CallOff
LobbyAction = AddComputer | SetLevel | AskName | AddGuest | Show | ChooseStarter | Gather | Start
MoverAction = Bake | Undo | Keep | Roll | Stop | Picker | Toggle | Hint | Play
IdleAction = Wait | Nudge | Skip
Action = AnyTimeAction | LobbyAction | MoverAction | IdleAction
