"""Load, apply, commit, wake delivery. Whatever changes a chat comes through here."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import TypeVar

from bot.clock import Alarm, Clock
from bot.delivery import Delivery, Haste, PendingMessage, next_picture
from bot.handlers.caller import Caller
from bot.handlers.chance import Chance
from bot.handlers.room import Room
from storage.database import Database

T = TypeVar("T")
_A_CROWD = 16  # writes in one commit


@dataclass(frozen=True, slots=True)
class Play:
    database: Database
    delivery: Delivery
    alarm: Alarm
    clock: Clock
    chance: Chance

    async def visit(self, caller: Caller, step: Callable[[Room], T]) -> T:
        """Run `step` on the caller's chat as one transaction, and return once it is on disk."""

        def transaction(db: Connection) -> tuple[T, Room, PendingMessage | None]:
            room = Room(db, caller, self.clock.now(), self.chance)
            return step(room), room, self._draw_ahead(room)

        try:
            result, room, drawn = await self.database.write(transaction)
        except Exception:
            # A commit that reports failure may still have taken effect.
            self.delivery.wake(caller.chat_id)
            self.alarm.rung.set()
            raise
        self._announce(room, drawn)
        for other in room.elsewhere:
            self._announce(other)
        return result

    def _draw_ahead(self, room: Room) -> PendingMessage | None:
        """Spares delivery a trip to the database's thread. In a crowd it would hold up answers."""
        if room.redraw is Haste.NOW and self.database.sharing < _A_CROWD:
            return next_picture(room.db, room.chat.telegram_id, room.now)
        return None

    def _announce(self, room: Room, drawn: PendingMessage | None = None) -> None:
        if room.redraw is not None:
            self.delivery.wake(room.chat.telegram_id, room.redraw, drawn)
        self.alarm.note(room.game.due_at if room.game else None)
