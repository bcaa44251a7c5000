"""What the worker can be asked to do. Only the worker imports this, since it loads NumPy."""

import time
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

# The cache is large enough for all the reviews under way. Finished reviews stay in it until their
# space is needed.
_reviewer = lru_cache(MOST_REVIEWS)(Reviewer)


def _advise(game: Game, begun: tuple[Pizza, ...]) -> Advice | None:
    return advise(game, begun) if _is_prepared(game) else None


def _choose(level: Level, game: Game) -> Move | None:
    return choose(level, game) if level is not Level.MASTER or _is_prepared(game) else None


def _review(record: Record) -> Review | None:
    reviewer, until = _reviewer(record), time.monotonic() + SLICE_SECONDS
    try:
        while reviewer.review is None and time.monotonic() < until:
            reviewer.take_a_step()
    except Exception:
        _reviewer.cache_clear()  # A review that failed halfway must not be taken up again.
        raise
    return reviewer.review


def _is_prepared(game: Game) -> bool:
    until = time.monotonic() + SLICE_SECONDS
    while prepare(game):
        if time.monotonic() >= until:
            return False
    return True


# A job that needs more than `SLICE_SECONDS` returns None and keeps its progress. The bot asks again
# after other questions have had their turn.
JOBS: dict[str, Callable[..., object]] = {
    # A new worker is asked this first. Its answer shows that the imports above have worked.
    "start": lambda: True,
    "advise": _advise,
    "choose": _choose,
    "review": _review,
    "chart": chart,
}
