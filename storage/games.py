"""A game's row: its table, the seed beside it, who holds the seats, and its timer."""

from dataclasses import dataclass
from sqlite3 import Connection

from rules.table.state import Table
from storage import players
from storage.chats import Chat
from storage.players import Player
from storage.saved import recent
from storage.saved.errors import Unreadable

# A thread id that says that no topic takes messages, not even General.
NO_TOPIC = -1
Roster = tuple[Player | None, ...]


@dataclass(frozen=True, slots=True)
class Timer:
    seconds: float
    due_at: float | None = None  # None while it waits for the board to be shown


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    table: Table
    roster: Roster  # by seat; None for a computer
    seed: bytes
    thread_id: int | None
    active_at: float
    timer: Timer | None = None

    @property
    def due_at(self) -> float | None:
        return self.timer.due_at if self.timer else None

    def seat_of(self, user_id: int | None) -> int | None:
        held = (i for i, player in enumerate(self.roster) if player and player.user_id == user_id)
        return None if user_id is None else next(held, None)


def add(
    db: Connection, chat: Chat, table: Table, seed: bytes, thread_id: int | None, now: float
) -> StoredGame:
    """Open an empty table. The schema refuses a second live one in a chat."""
    row = db.execute(
        "INSERT INTO games (chat_id, status, state, seed, thread_id, active_at)"
        " VALUES (?, 'live', ?, ?, ?, ?)",
        (chat.id, recent.dump(table), seed, thread_id, now),
    )
    return StoredGame(row.lastrowid or 0, table, (), seed, thread_id, now)


def live_id(db: Connection, chat: Chat) -> int | None:
    # Were the status a parameter, the partial index would have SQLite plan this anew each time.
    query = "SELECT max(id) FROM games WHERE chat_id = ? AND status = 'live'"
    found: int | None = db.execute(query, (chat.id,)).fetchone()[0]
    return found


def last_finished_id(db: Connection, chat: Chat) -> int | None:
    query = "SELECT max(id) FROM games WHERE chat_id = ? AND status = 'finished'"
    found: int | None = db.execute(query, (chat.id,)).fetchone()[0]
    return found


def finished_at(db: Connection, chat: Chat, game_id: int) -> float | None:
    """None unless it is a finished game of this chat, which a button's word does not prove."""
    query = "SELECT max(active_at) FROM games WHERE id = ? AND chat_id = ? AND status = 'finished'"
    found: float | None = db.execute(query, (game_id, chat.id)).fetchone()[0]
    return found


def load(db: Connection, game_id: int) -> StoredGame:
    """Raises `Unreadable` if the row is damaged."""
    state, seed, thread_id, active_at, seconds, due_at = db.execute(
        "SELECT CAST(state AS BLOB), CAST(seed AS BLOB), thread_id, active_at, timer_seconds,"
        " due_at FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    table, timer = recent.load(state), None if seconds is None else Timer(seconds, due_at)
    return StoredGame(game_id, table, roster(db, game_id, table), seed, thread_id, active_at, timer)


def roster(db: Connection, game_id: int, table: Table) -> Roster:
    held = {
        seat: Player(*player)
        for seat, *player in db.execute(
            f"SELECT seat, {players.COLUMNS} FROM seats JOIN players ON players.id = player_id"  # noqa: S608
            " WHERE game_id = ?",
            (game_id,),
        )
    }
    if held.keys() != {index for index, seat in enumerate(table.seats) if not seat.level}:
        raise Unreadable("its seats and their holders differ")
    return tuple(map(held.get, range(len(table.seats))))


def save(db: Connection, before: StoredGame, game: StoredGame) -> None:
    table, seconds = game.table, game.timer.seconds if game.timer else None
    db.execute(
        "UPDATE games SET state = ?, active_at = ?, timer_seconds = ?, due_at = ? WHERE id = ?",
        (recent.dump(table), game.active_at, seconds, game.due_at, game.id),
    )
    if table.is_closed:
        status = "called off" if table.called_off else "finished"
        db.execute("UPDATE games SET status = ? WHERE id = ?", (status, game.id))
    if game.roster != before.roster:
        db.execute("DELETE FROM seats WHERE game_id = ?", (game.id,))
        db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?)",
            [(game.id, seat, player.id) for seat, player in enumerate(game.roster) if player],
        )


def set_aside(db: Connection, game_id: int) -> None:
    """Free the chat of a damaged game. The row stays, for whoever wants to look into it."""
    stop_timer(db, game_id)
    db.execute("UPDATE games SET status = 'unreadable' WHERE id = ?", (game_id,))
    db.execute("DELETE FROM messages WHERE game_id = ?", (game_id,))


def move_to_topic(db: Connection, game_id: int, thread_id: int | None) -> None:
    db.execute("UPDATE games SET thread_id = ? WHERE id = ?", (thread_id, game_id))


def rehouse(db: Connection, chat: Chat, thread_id: int | None) -> None:
    """Give a topic to each game that has none. One that is over may still be owed its ending."""
    db.execute(
        "UPDATE games SET thread_id = ? WHERE chat_id = ? AND thread_id = ?",
        (thread_id, chat.id, NO_TOPIC),
    )


def start_timer(db: Connection, board_id: int, now: float) -> float | None:
    """Start a timer that waits for this board, if that is up to date. Returns when it falls due."""
    waiting = db.execute(
        "SELECT games.id, timer_seconds FROM messages JOIN games ON games.id = game_id"
        " WHERE messages.id = ? AND NOT final AND shown = wanted"
        " AND timer_seconds IS NOT NULL AND due_at IS NULL",
        (board_id,),
    ).fetchone()
    if waiting is None:
        return None
    game_id, seconds = waiting
    db.execute("UPDATE games SET due_at = ? WHERE id = ?", (now + seconds, game_id))
    return float(now + seconds)


def stop_timer(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET timer_seconds = NULL, due_at = NULL WHERE id = ?", (game_id,))


def soonest_due(db: Connection, most: int) -> list[tuple[float, int]]:
    """When the next timers fall due, each with its chat's Telegram id."""
    return db.execute(
        "SELECT due_at, telegram_id FROM games JOIN chats ON chats.id = chat_id"
        " WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?",
        (most,),
    ).fetchall()
