"""The solver's process. It answers one question at a time, and ends when its pipes close."""

import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable
from functools import lru_cache

from bot.solver.chart import chart
from bot.solver.solver import MOST_REVIEWS
from rules.game import Game
from rules.move import Move, Pizza
from rules.record import Record
from rules.strategy.advice import advise
from rules.strategy.outlook import prepare
from rules.strategy.players import choose
from rules.strategy.review import Reviewer
from rules.strategy.values import Advice, Review
from rules.table.seats import Level

SLICE_SECONDS = 0.05

# It has space for all the reviews under way, and keeps finished ones in the space that is left.
_reviewer = lru_cache(MOST_REVIEWS)(Reviewer)


def _advise(game: Game, begun: tuple[Pizza, ...]) -> Advice | None:
    return advise(game, begun) if _is_prepared(game) else None


def _choose(level: Level, game: Game) -> Move | None:
    return choose(level, game) if level is not Level.MASTER or _is_prepared(game) else None


def _review(record: Record) -> Review | None:
    reviewer, until = _reviewer(record), time.monotonic() + SLICE_SECONDS
    while reviewer.review is None and time.monotonic() < until:
        reviewer.take_a_step()
    return reviewer.review


def _is_prepared(game: Game) -> bool:
    until = time.monotonic() + SLICE_SECONDS
    while prepare(game):
        if time.monotonic() >= until:
            return False
    return True


# A job that needs longer than a slice gives None, and the bot asks again after others' turns.
JOBS: dict[str, Callable[..., object]] = {
    "advise": _advise,
    "choose": _choose,
    "review": _review,
    "chart": chart,
}


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A stray print must not garble an answer.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        while True:
            job, arguments = pickle.load(sys.stdin.buffer)  # noqa: S301 - only the bot writes here
            pickle.dump(_answer_or_failure(job, arguments), answers)
            answers.flush()
    except (OSError, EOFError, pickle.UnpicklingError):
        os._exit(0)  # The bot has gone. A usual exit would complain of the unsent answer.


def _answer_or_failure(job: str, arguments: tuple[object, ...]) -> tuple[object, str | None]:
    try:
        return JOBS[job](*arguments), None
    except Exception:
        _reviewer.cache_clear()  # A review that failed halfway must not be taken up again.
        return None, traceback.format_exc()


if __name__ == "__main__":
    main()
