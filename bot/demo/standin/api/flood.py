"""The limit on sends and edits together, over a sliding minute in each chat."""

import math
from collections import defaultdict, deque

from bot.demo.standin.errors import ApiError

_MINUTE = 60


class FloodLimit:
    """Answers 429 even where Telegram would hold the call for a few seconds. 0 is no limit."""

    def __init__(self, calls_per_minute: int) -> None:
        self._limit = calls_per_minute
        self._recent: defaultdict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=calls_per_minute)
        )

    def spend(self, chat_id: int, now: float) -> None:
        if not self._limit:
            return
        recent = self._recent[chat_id]
        if len(recent) == self._limit and (wait := recent[0] + _MINUTE - now) > 0:
            raise ApiError.flood(math.ceil(wait))
        recent.append(now)
