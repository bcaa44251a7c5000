"""Each game's one timer. It is a column of the game's row, so it outlasts a restart."""

from dataclasses import dataclass
from sqlite3 import Connection


@dataclass(frozen=True, slots=True)
class Timer:
    seconds: float
    due_at: float | None = None  # None while it waits for the board to be shown

    @property
    def owed(self) -> float:
        """The seconds that it had left when the bot stopped, if it ran out before the restart."""
        return self.seconds if self.due_at == 0 else 0.0

    @property
    def is_held(self) -> bool:
        return self.seconds == 0


def start(db: Connection, board_id: int, now: float) -> float | None:
    """Start a timer that waits for this board, if that is up to date.

    Returns when it falls due, also if it was started by a commit that reported failure.
    """
    found = db.execute(
        "SELECT games.id, timer_seconds, due_at FROM messages JOIN games ON games.id = game_id"
        " WHERE messages.id = ? AND NOT final AND shown = wanted AND timer_seconds IS NOT NULL",
        (board_id,),
    ).fetchone()
    if found is None:
        return None
    game_id, seconds, due_at = found
    if due_at is None:
        due_at = now + seconds
        db.execute("UPDATE games SET due_at = ? WHERE id = ?", (due_at, game_id))
    return float(due_at)


def put_off(db: Connection, game_id: int, until: float) -> None:
    db.execute("UPDATE games SET due_at = ? WHERE id = ?", (until, game_id))


def hold(db: Connection, game_id: int, until: float) -> None:
    """For a timer that has run out and cannot be acted on yet. It has no seconds left."""
    db.execute("UPDATE games SET timer_seconds = 0, due_at = ? WHERE id = ?", (until, game_id))


def stop(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET timer_seconds = NULL, due_at = NULL WHERE id = ?", (game_id,))


def soonest_due(db: Connection, most: int) -> list[tuple[float, int]]:
    """When the next timers fall due, each with its chat's Telegram id."""
    return db.execute(
        "SELECT due_at, telegram_id FROM games JOIN chats ON chats.id = chat_id"
        " WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?",
        (most,),
    ).fetchall()


def resume(db: Connection, stopped_at: float | None, now: float) -> None:
    """Give each timer back the time that the bot was down, or all its time if that is unknown.

    None runs for longer than it was set to, even if the clock has been put back. One that ran out
    meanwhile falls due at once, and keeps what it had left as `Timer.owed`.
    """
    left = "max(0, min(timer_seconds, coalesce(due_at - :stopped_at, timer_seconds)))"
    db.execute(
        f"UPDATE games SET due_at = CASE WHEN due_at <= :now THEN 0 ELSE :now + {left} END,"  # noqa: S608
        f" timer_seconds = CASE WHEN due_at <= :now THEN {left} ELSE timer_seconds END"
        " WHERE due_at > 0",
        {"now": now, "stopped_at": stopped_at},
    )
