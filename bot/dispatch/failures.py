"""What becomes of a request that could not be saved.

A tap is refused for good, since its sender is waiting and can tap again. Anything else is left
unconfirmed, so Telegram brings it again until it can be saved.
"""

import sqlite3
from collections import deque
from contextlib import suppress
from pathlib import Path

from bot.screens import toasts
from bot.screens.texts import Texts
from storage import receipts
from storage.database import Database
from storage.trouble import Trouble

# An update is given up after this many tries at which it failed although the disk took a write.
_MOST_STRIKES = 20
_TAPS_REMEMBERED = 1000


class Postponed(Exception):
    """The update is not saved, and must not be confirmed."""


class Failures:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._strikes: dict[object, int] = {}  # of each request that waits
        # A refused tap comes again if it is behind an unconfirmed update, perhaps after a restart.
        # The database cannot take a receipt for it then, so a small file beside it does.
        self._file = Path(f"{database.path}.refused")
        self._refused: deque[str] = deque(maxlen=_TAPS_REMEMBERED)
        with suppress(OSError):
            self._refused += self._file.read_text(encoding="utf-8", errors="replace").split()

    def refuse_tap(self, query_id: str) -> None:
        self._refused.append(query_id)
        with suppress(OSError):
            self._file.write_text("\n".join(self._refused), encoding="utf-8")

    def was_refused(self, query_id: str | None) -> bool:
        return query_id in self._refused

    def is_waiting(self, key: object) -> bool:
        return key in self._strikes

    async def postpone(self, key: object, trouble: Trouble) -> bool:
        """Says whether the request is to be tried again."""
        strike = trouble is Trouble.DISK and await self._disk_takes_a_write()
        strikes = self._strikes.pop(key, 0) + strike
        if trouble.may_pass and strikes < _MOST_STRIKES:
            self._strikes[key] = strikes
        return self.is_waiting(key)

    def saved(self, key: object) -> None:
        self._strikes.pop(key, None)

    async def _disk_takes_a_write(self) -> bool:
        try:
            await self._database.write(receipts.add_blank, alone=True)
        except sqlite3.Error:
            return False
        return True


def apology(trouble: Trouble | None, t: Texts) -> str:
    match trouble:
        case Trouble.BUSY:
            return t.text("I could not save that: my database is busy. Try again in a moment.")
        case Trouble.DISK:
            return t.text("I could not save that: the server's disk may be full. Try again soon.")
        case Trouble.DAMAGED | Trouble.VANISHED:
            return t.text("I could not save that: my database needs repair by whoever runs me.")
        case None:
            return toasts.went_wrong(t)
