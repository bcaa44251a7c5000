"""Telegram's verdicts against one way of delivering one message. No update says when they end."""

from dataclasses import dataclass, field

from bot.delivery.api import Verdict
from bot.retry import backoff


@dataclass(slots=True)
class Refusals:
    since: float
    retry_at: float = 0.0
    _latest: list[Verdict] = field(default_factory=list)

    @property
    def call_for_plain_text(self) -> bool:
        return self._latest.count(Verdict.REJECTED) >= 2

    @property
    def is_gone(self) -> bool:
        """It takes several tries to be sure, since a message that is very new may not be found."""
        return self._latest.count(Verdict.GONE) >= 4

    def add(self, verdict: Verdict, now: float) -> None:
        """The pause grows to under a minute. Later it is a tenth of their time, up to an hour."""
        self._latest = [*self._latest[-9:], verdict]
        pause = max(backoff(len(self._latest), 50.0), (now - self.since) / 10)
        self.retry_at = now + min(pause, 3600.0)
