"""What has happened at a table. Records, reviews and statistics are read from these."""

from dataclasses import dataclass
from enum import StrEnum

from rules.dice import Dice, Face
from rules.record import Change, End, Step


@dataclass(frozen=True, slots=True)
class Seated:
    """A new last seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Unseated:
    """A lobby's seat is given up, and those after it move down."""

    seat: int


@dataclass(frozen=True, slots=True)
class Played:
    """A roll and its answer. `by` is the seat that gave it, if any did."""

    turn: int
    by: int | None
    step: Step


class Cause(StrEnum):
    """Why a turn was ended for its player."""

    TIME = "time"
    OTHERS = "others"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class TurnEnded:
    turn: int
    seat: int
    end: End
    tokens: int
    score: int
    baked: frozenset[Face]
    roll: Dice
    skipped: bool = False
    cause: Cause | None = None  # of a skip, where it is known


# A game's log begins with its first roll: who sat down in the lobby is in its seats.
Logged = Change | Played | TurnEnded
Event = Seated | Unseated | Logged
