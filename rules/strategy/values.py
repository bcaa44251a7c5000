"""What the solver answers with. Plain values, so that reading them needs no NumPy.

Every chance is a fraction from 0 to 1, in which a tie counts as a share of a win. Chances are
rounded, so that they can be compared with 0, with 1 and with each other.
"""

from dataclasses import dataclass

from rules.dice import Dice
from rules.move import Move


@dataclass(frozen=True, slots=True)
class Option:
    """A move, and the mover's chance of winning the game after it."""

    move: Move
    win: float


@dataclass(frozen=True, slots=True)
class Advice:
    """A hint. Its moves are the board's buttons, unless the picker has a better one for `best`."""

    best: Option
    # The best of the other buttons, which may be just as good.
    runner_up: Option | None
    # The fullest stop, where a stop is allowed.
    stop: Option | None
    # The best button that rolls on.
    onward: Option | None
    exact: bool


@dataclass(frozen=True, slots=True)
class Mistake:
    """A move whose chance was `cost` below that of the best button. Turns count from 0."""

    turn: int
    # The dice that had been set aside before the roll.
    aside: Dice
    roll: Dice
    played: Move
    better: Move
    cost: float
    # The player's chance after the best button, and after the one that they made.
    best_win: float = 0.0
    played_win: float = 0.0


@dataclass(frozen=True, slots=True)
class Account:
    """Where one seat's result came from. The first five add up to `result`."""

    start: float
    luck: float
    own_choices: float
    others_choices: float
    # What estimates, skips, joins and leaves changed.
    remainder: float
    # 1 for a win, a share in a tie, or 0.
    result: float
    costliest: Mistake | None
    has_moved: bool = True


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """The turn, counted from 0, that raised the chance of the winner in `seat` the most."""

    turn: int
    # None if somebody came or went during the turn, since the rise may then be due to that.
    mover: int | None
    seat: int
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Review:
    """A finished game, seen through everyone's chance of winning."""

    # Every seat's chance before each turn, and at the end. A late joiner has 0 until they join.
    chances: tuple[tuple[float, ...], ...]
    turning_point: TurningPoint
    accounts: tuple[Account, ...]
    exact: bool
