"""Each game's one timer. It is a column of the game's row, so it outlasts a restart."""

from dataclasses import dataclass
from sqlite3 import Connection

from storage import messages
from storage.chats import Chat, ChatId


@dataclass(frozen=True, slots=True)
class Timer:
    seconds: float
    due_at: float | None = None  # None while it waits for the board to be shown
    stalled: bool = False  # the solver has failed to give the computer's move


def start(db: Connection, game_id: int, now: float) -> float | None:
    """Start a timer that waits for its board, if that is up to date. Returns when it falls due."""
    waiting = db.execute(
        "SELECT timer_seconds FROM games JOIN messages ON game_id = games.id WHERE games.id = ?"
        " AND timer_seconds IS NOT NULL AND due_at IS NULL AND role = 'table' AND shown = wanted",
        (game_id,),
    ).fetchone()
    if waiting is None:
        return None
    due_at: float = now + waiting[0]
    db.execute("UPDATE games SET due_at = ? WHERE id = ?", (due_at, game_id))
    return due_at


def suspend(db: Connection, game_id: int) -> None:
    """Stop a timer whose board cannot be shown. It starts afresh once the board is shown."""
    query = "UPDATE games SET due_at = NULL WHERE id = ? AND due_at IS NOT NULL"
    if db.execute(query, (game_id,)).rowcount:
        query = "SELECT max(id) FROM messages WHERE game_id = ? AND role = 'table'"
        messages.redraw(db, db.execute(query, (game_id,)).fetchone()[0])


def stall(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET timer_stalled = 1 WHERE id = ?", (game_id,))


def hold(db: Connection, chat: Chat) -> None:
    """The chat may not play, so its timer stands still until `release`."""
    db.execute("UPDATE games SET due_at = NULL WHERE chat_key = ? AND status = 'live'", (chat.key,))


def release(db: Connection, chat: Chat) -> bool:
    """Start a held timer afresh, by having its board redrawn. Says whether there is one."""
    held = db.execute(
        "SELECT messages.id FROM games JOIN messages ON game_id = games.id AND role = 'table'"
        " WHERE games.chat_key = ? AND status = 'live'"
        " AND timer_seconds IS NOT NULL AND due_at IS NULL",
        (chat.key,),
    ).fetchone()
    if held:
        messages.redraw_unless_behind(db, held[0])
    return bool(held)


def chats_with_one(db: Connection) -> list[ChatId]:
    """The chats whose game has a timer, whether that runs or stands still."""
    rows = db.execute(
        "SELECT telegram_id FROM games JOIN chats ON chats.id = chat_key"
        " WHERE status = 'live' AND timer_seconds IS NOT NULL"
    )
    return [telegram_id for (telegram_id,) in rows]


def stop(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET timer_seconds = NULL, due_at = NULL WHERE id = ?", (game_id,))


def soonest_due(db: Connection, most: int) -> list[tuple[float, ChatId]]:
    """When the next timers fall due, each with its chat."""
    return db.execute(
        "SELECT due_at, telegram_id FROM games JOIN chats ON chats.id = chat_key"
        " WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?",
        (most,),
    ).fetchall()


def make_up_for(db: Connection, since: float | None, now: float) -> None:
    """Give every running timer back the time since `since`, up to its whole length.

    If `since` is None, the gap is unknown, and every timer starts afresh.
    """
    db.execute(
        "UPDATE games SET due_at = :now + min(timer_seconds, coalesce(due_at - :since, 1e99))"
        " WHERE due_at IS NOT NULL",
        {"now": now, "since": since},
    )
