"""When to try again after Telegram has rejected one operation on one message.

Telegram sends no update when a mute ends or a topic reopens, so the only way to know is to retry.
"""

from dataclasses import dataclass, field

from bot.delivery.api import Verdict
from bot.running.retry import growing_pause


@dataclass(slots=True)
class Backoff:
    since: float  # when the first attempt was made
    retry_at: float = 0.0
    _latest: list[Verdict] = field(default_factory=list)

    @property
    def needs_plain_text(self) -> bool:
        """After two rejections for reasons unknown to us, the formatting is the likely cause."""
        return self._latest.count(Verdict.REJECTED) >= 2

    @property
    def is_gone(self) -> bool:
        """It takes several tries to be sure, since a message that is very new may not be found."""
        return self._latest.count(Verdict.GONE) >= 4

    def add(self, verdict: Verdict, now: float) -> None:
        """Retry within a minute at first.

        After that, wait a tenth of the time for which the operation has been failing, up to an
        hour.
        """
        self._latest = [*self._latest[-9:], verdict]
        pause = max(growing_pause(len(self._latest), 50.0), (now - self.since) / 10)
        self.retry_at = now + min(pause, 3600.0)
