"""Wakes the timer loop early when a new timer runs out before the loop would wake by itself."""

import asyncio
import math


class Alarm:
    def __init__(self) -> None:
        self.wakes_at = math.inf  # when the loop will wake by itself
        self.rung = asyncio.Event()

    def note(self, due_at: float | None) -> None:
        """A timer has started, and falls due at this moment."""
        if due_at is not None and due_at < self.wakes_at:
            self.rung.set()
