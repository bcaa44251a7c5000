"""When players last could not get through, so that no time limit holds it against them."""

import math

from bot.clock import Clock


class Outages:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._until = -math.inf

    def note(self, lasting: float = 0.0) -> None:
        self._until = max(self._until, self._clock.tick() + lasting)

    @property
    def seconds_since(self) -> float:
        """Below zero while one is known to last."""
        return self._clock.tick() - self._until
