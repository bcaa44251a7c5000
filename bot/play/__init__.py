"""Load, apply, commit, wake delivery. Whatever changes a chat comes through here."""

from collections.abc import Callable
from dataclasses import dataclass
from sqlite3 import Connection
from typing import TypeVar

from bot.clock import Alarm, Clock
from bot.delivery import Delivery
from bot.play.caller import Caller
from bot.play.chance import Chance
from bot.play.room import Room
from storage.database import Database

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Play:
    database: Database
    delivery: Delivery
    alarm: Alarm
    clock: Clock
    chance: Chance

    async def visit(self, caller: Caller, step: Callable[[Room], T]) -> T:
        """Run `step` on the caller's chat as one transaction, and return once it is on disk."""

        def transaction(db: Connection) -> tuple[T, Room]:
            room = Room(db, caller, self.clock.now(), self.chance)
            return step(room), room

        try:
            result, room = await self.database.write(transaction)
        except Exception:
            # A commit that reports failure may still have taken effect.
            self.delivery.wake(caller.chat_id)
            self.alarm.rung.set()
            raise
        for each in (room, *room.elsewhere):
            if each.redraw is not None:
                self.delivery.wake(each.chat.telegram_id, each.redraw)
            self.alarm.note(each.game.due_at if each.game else None)
        return result
