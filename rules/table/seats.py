"""A place in the turn order, and who may act for it."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    """How a computer player plays."""

    BEGINNER = "beginner"
    STEADY = "steady"
    MASTER = "master"


class Status(StrEnum):
    PRESENT = "present"
    AWAY = "away"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's; a guest's, if it has an owner; a computer's, if it has a level."""

    owner: int | None = None
    level: Level | None = None
    status: Status = Status.PRESENT
    skips_running: int = 0

    @property
    def is_person(self) -> bool:
        return self.owner is None and self.level is None

    @property
    def is_present(self) -> bool:
        return self.status is Status.PRESENT

    @property
    def kind(self) -> str:
        """As the game record names it."""
        if self.level:
            return f"computer:{self.level}"
        return "person" if self.is_person else "guest"


@dataclass(frozen=True, slots=True)
class Actor:
    """Whoever acts: a seat's holder, or somebody with no seat, such as an onlooker or a timer."""

    seat: int | None = None
    admin: bool = False


NOBODY = Actor()
