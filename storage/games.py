"""A game's row: its table, the seed beside it, who holds the seats, and its timer."""

from dataclasses import dataclass
from sqlite3 import Connection

from rules.table.state import Table
from storage import players
from storage.chats import Chat
from storage.players import Player
from storage.saved import Unreadable, recent

# A thread id that says that no topic takes messages, not even General.
NO_TOPIC = -1
Roster = tuple[Player | None, ...]


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    table: Table
    roster: Roster  # by seat; None for a computer
    seed: bytes
    thread_id: int | None
    active_at: float
    due_at: float | None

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
    return StoredGame(row.lastrowid or 0, table, (), seed, thread_id, now, None)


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
    state, seed, thread_id, active_at, due_at = db.execute(
        "SELECT CAST(state AS BLOB), CAST(seed AS BLOB), thread_id, active_at, due_at"
        " FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    table = recent.load(state)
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
    roster = tuple(map(held.get, range(len(table.seats))))
    return StoredGame(game_id, table, roster, seed, thread_id, active_at, due_at)


def save(db: Connection, before: StoredGame, game: StoredGame) -> None:
    table = game.table
    db.execute(
        "UPDATE games SET state = ?, active_at = ?, due_at = ? WHERE id = ?",
        (recent.dump(table), game.active_at, game.due_at, game.id),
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
    db.execute("UPDATE games SET status = 'unreadable', due_at = NULL WHERE id = ?", (game_id,))
    db.execute("DELETE FROM messages WHERE game_id = ?", (game_id,))


def move_to_topic(db: Connection, game_id: int, thread_id: int | None) -> None:
    db.execute("UPDATE games SET thread_id = ? WHERE id = ?", (thread_id, game_id))


def rehouse(db: Connection, chat: Chat, thread_id: int | None) -> None:
    """Give a topic to each game that has none. One that is over may still be owed its ending."""
    db.execute(
        "UPDATE games SET thread_id = ? WHERE chat_id = ? AND thread_id = ?",
        (thread_id, chat.id, NO_TOPIC),
    )


def start_timer(db: Connection, board_id: int, due_at: float) -> None:
    """For the game whose newest board this is, once that is up to date, unless one runs already."""
    db.execute(
        "UPDATE games SET due_at = ? WHERE due_at IS NULL"
        " AND id = (SELECT game_id FROM messages WHERE id = ? AND NOT final AND shown = wanted)",
        (due_at, board_id),
    )


def stop_timer(db: Connection, game_id: int) -> None:
    db.execute("UPDATE games SET due_at = NULL WHERE id = ?", (game_id,))


def soonest_due(db: Connection, most: int) -> list[tuple[float, int]]:
    """When the next timers fall due, each with its chat's Telegram id."""
    return db.execute(
        "SELECT due_at, telegram_id FROM games JOIN chats ON chats.id = chat_id"
        " WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?",
        (most,),
    ).fetchall()
