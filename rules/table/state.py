"""What a table is, and what can be read off it."""

from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from typing import Any

from rules.dice import Dice, Face
from rules.game import MIN_PLAYERS, Game, default_tokens
from rules.move import Pizza
from rules.record import Step
from rules.table.events import TurnEnded
from rules.table.seats import NOBODY, Actor, Level, Seat
from rules.turn import STANDARD, Turn, baking

TIME_LIMITS = (None, 60, 10 * 60, 24 * 3600)


@dataclass(frozen=True, slots=True)
class Options:
    """These are saved under their names here: add an option with a default, and rename none."""

    max_salt: int = STANDARD
    tokens: int | None = None  # None follows the number of seats
    hints: bool = True
    equal_turns: bool = False
    time_limit: int | None = None  # seconds for each roll, one of TIME_LIMITS


class Page(StrEnum):
    """The side of the lobby that is turned up."""

    MAIN = "main"
    SETTINGS = "settings"
    SEATS = "seats"
    LANGUAGES = "languages"


class Idle(IntEnum):
    """What the others may do about a player who keeps them waiting."""

    NOTHING = 0
    NUDGE = 1
    SKIP = 2


@dataclass(frozen=True, slots=True)
class Draft:
    """A move being put together in the picker. A roll or a stop commits it."""

    bakes: tuple[Pizza, ...] = ()
    # A die is its face and its place among the rolled dice with that face.
    picks: frozenset[tuple[Face, int]] = frozenset()
    picker: bool = False

    @property
    def picked(self) -> Dice:
        return Dice.of(face for face, _ in self.picks)


@dataclass(frozen=True, slots=True)
class Table:
    """A lobby while `game` is None; then a game, until it is over or called off."""

    options: Options = Options()
    seats: tuple[Seat, ...] = ()
    host: int | None = None
    called_off: bool = False
    called_off_by: Actor = NOBODY

    page: Page = Page.MAIN
    part: int = 0  # of a page that is too long to show at once
    chosen_starter: int | None = None
    # Counts the seats given up. Those after one move down, so a button that names a seat quotes it.
    seating: int = 0
    gathered: bool = False

    game: Game | None = None
    draft: Draft = Draft()
    last_step: Step | None = None
    last_turn: TurnEnded | None = None
    # The results that were still news when the last turn's player left, oldest first.
    earlier_turns: tuple[TurnEnded, ...] = ()
    idle: Idle = Idle.NOTHING
    nudged: bool = False
    # The timer has skipped a turn, and no person has made a move since.
    unattended: bool = False

    @property
    def tokens(self) -> int:
        """The starting pool."""
        return self.options.tokens or default_tokens(len(self.seats))

    @property
    def rolls(self) -> int:
        """What a button quotes, so that it can act on no other roll."""
        return self.game.rolls if self.game else 0

    @property
    def is_closed(self) -> bool:
        return self.called_off or (self.game is not None and self.game.is_over)

    @property
    def has_quorum(self) -> bool:
        """Whether two players are present, and not only computers. A solo game needs its one."""
        present = [seat for seat in self.seats if seat.is_present]
        needed = min(MIN_PLAYERS, len(self.seats)) if self.game else MIN_PLAYERS
        return len(present) >= needed and not all(seat.level for seat in present)

    @property
    def mover(self) -> int | None:
        """The seat that the table waits for, if play is on."""
        playing = self.game is not None and not self.is_closed and self.has_quorum
        return self.game.mover if self.game and playing else None

    @property
    def computer(self) -> Level | None:
        """The level of the computer that the table waits for, if it is one."""
        mover = self.mover
        return None if mover is None else self.seats[mover].level

    @property
    def running(self) -> Game:
        """The game, for code that knows that it has begun."""
        if self.game is None:
            raise LookupError("the game has not begun")
        return self.game

    @property
    def drafted(self) -> Turn:
        """The turn as its player sees it, with the draft's pizzas baked."""
        return baking(self.running.turn, *self.draft.bakes)

    def holder(self, seat: int) -> int:
        """The seat that acts for this one: a guest's owner, or itself."""
        owner = self.seats[seat].owner
        return seat if owner is None else owner

    def party(self, seat: int) -> list[int]:
        """This seat and its guests, who come and go together."""
        return [seat, *(i for i, each in enumerate(self.seats) if each.owner == seat)]

    def with_seat(self, index: int, **changes: Any) -> "Table":
        seat = replace(self.seats[index], **changes)
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))
