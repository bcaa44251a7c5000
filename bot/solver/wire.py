"""What passes between the bot and its solver: pickles, each after its length.

Both ends are this program and the pipes are private, so pickle is safe here.
"""

import pickle
import struct
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

HEADER = struct.Struct("!I")


class Job(Enum):
    ADVISE = auto()
    CHOOSE = auto()
    REVIEW = auto()
    CHART = auto()

    @property
    def is_urgent(self) -> bool:
        """Whether a game in play is waiting for the answer."""
        return self in (Job.ADVISE, Job.CHOOSE)


@dataclass(frozen=True, slots=True)
class Request:
    number: int
    job: Job
    arguments: tuple[object, ...]


@dataclass(frozen=True, slots=True)
class Reply:
    number: int
    answer: object = None
    # The traceback, if the job raised.
    failure: str | None = None


def pack(message: Request | Reply) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def unpack(body: bytes) -> Any:
    return pickle.loads(body)  # noqa: S301 - see the top of this file
