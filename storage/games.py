"""A game's row: its table, the seed beside it, who holds the seats, and its timer."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from sqlite3 import Connection

from rules.table.seats import Level
from rules.table.state import Table
from storage import chats, players, timers
from storage.chats import Chat
from storage.messages import Thread
from storage.players import Player
from storage.saved import recent
from storage.saved.errors import Unreadable
from storage.timers import Timer

Roster = tuple[Player | None, ...]


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: int
    table: Table
    roster: Roster  # by seat; None for a computer
    seed: bytes
    message_key: int  # the key of the game's saved message, or 0 once that row is deleted
    thread: Thread  # where that message is
    active_at: float
    handed_at: float  # when a person was last handed the dice
    timer: Timer | None = None

    @property
    def due_at(self) -> float | None:
        return self.timer.due_at if self.timer else None

    @property
    def is_stalled(self) -> bool:
        return self.timer is not None and self.timer.stalled

    @property
    def holders(self) -> list[int]:
        """By seat, a number that is the same in every game: a player's id, or -n for a computer."""
        computers = count(-1, -1)
        return [player.id if player else next(computers) for player in self.roster]

    def seat_of(self, user_id: int | None) -> int | None:
        held = (i for i, player in enumerate(self.roster) if player and player.user_id == user_id)
        return None if user_id is None else next(held, None)


def add(db: Connection, chat: Chat, table: Table, seed: bytes, now: float) -> int:
    """Returns the game's id. The schema refuses a second live table in a chat."""
    # The id comes from the clock, because buttons carry it. A plain counter would give the same ids
    # again after a restore, and old buttons would then act on new games.
    (last,) = db.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'games'").fetchone()
    game_id = max((last or 0) + 1, int(now * 1000))
    db.execute(
        "INSERT INTO games (id, chat_key, status, state, seed, active_at, handed_at)"
        " VALUES (?, ?, 'live', ?, ?, ?, ?)",
        (game_id, chat.key, recent.dump(table), seed, now, now),
    )
    return game_id


def live_id(db: Connection, chat: Chat) -> int | None:
    # The status is written into the query. As a parameter, it would make SQLite plan the query anew
    # each time, to see whether the partial index applies.
    query = "SELECT max(id) FROM games WHERE chat_key = ? AND status = 'live'"
    found: int | None = db.execute(query, (chat.key,)).fetchone()[0]
    return found


def last_finished_id(db: Connection, chat: Chat) -> int | None:
    query = "SELECT max(id) FROM games WHERE chat_key = ? AND status = 'finished'"
    found: int | None = db.execute(query, (chat.key,)).fetchone()[0]
    return found


def last_finished(db: Connection, chat: Chat) -> StoredGame | None:
    """The chat's latest finished game. A damaged one gives None, so a new game can start."""
    game_id = last_finished_id(db, chat)
    with suppress(Unreadable):
        return None if game_id is None else load(db, game_id)
    return None


def last_computer(db: Connection, chat: Chat) -> Level | None:
    """The level of the first computer in the chat's latest finished game that had any."""
    query = "SELECT max(game_id) FROM results WHERE chat_key = ? AND with_computers"
    (game_id,) = db.execute(query, (chat.key,)).fetchone()
    with suppress(Unreadable):  # a damaged game must not keep the next from starting
        seats = () if game_id is None else load(db, game_id).table.seats
        return next((seat.level for seat in seats if seat.level), None)
    return None


def closed(db: Connection, chat: Chat, game_id: int) -> StoredGame | None:
    """A game of this chat that was finished or called off, if it is still stored and readable."""
    query = "SELECT 1 FROM games WHERE id = ? AND chat_key = ? AND status IN (?, ?)"
    is_stored = db.execute(query, (game_id, chat.key, "finished", "called off")).fetchone()
    with suppress(Unreadable):
        return load(db, game_id) if is_stored else None
    return None


def finished_at(db: Connection, chat: Chat, game_id: int) -> float | None:
    """When the game finished, or None if it is not a finished game of this chat.

    The id comes from a button, and a client can forge a button's data.
    """
    query = "SELECT max(active_at) FROM games WHERE id = ? AND chat_key = ? AND status = 'finished'"
    found: float | None = db.execute(query, (game_id, chat.key)).fetchone()[0]
    return found


def load(db: Connection, game_id: int) -> StoredGame:
    """Raises `Unreadable` if the row is damaged."""
    state, seed, active_at, handed_at, seconds, due_at, stalled, message_key, *thread = db.execute(
        "SELECT CAST(state AS BLOB), CAST(seed AS BLOB), active_at, coalesce(handed_at, active_at),"
        " timer_seconds, due_at, timer_stalled,"
        " coalesce(messages.id, 0), thread_id, in_comments, reply_to"
        " FROM games LEFT JOIN messages ON game_id = games.id AND role = 'table'"
        " WHERE games.id = ?",
        (game_id,),
    ).fetchone()
    table = recent.load(state)
    timer = None if seconds is None else Timer(seconds, due_at, bool(stalled))
    held, where = roster(db, game_id, table), Thread.from_columns(*thread)
    return StoredGame(game_id, table, held, seed, message_key, where, active_at, handed_at, timer)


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
    table = game.table
    timer = (game.timer.seconds if game.timer else None, game.due_at, game.is_stalled)
    db.execute(
        "UPDATE games SET state = ?, active_at = ?, handed_at = ?,"
        " timer_seconds = ?, due_at = ?, timer_stalled = ? WHERE id = ?",
        (recent.dump(table), game.active_at, game.handed_at, *timer, game.id),
    )
    if table.is_closed:
        status = "called off" if table.called_off else "finished"
        db.execute("UPDATE games SET status = ? WHERE id = ?", (status, game.id))
        db.execute("DELETE FROM removals WHERE game_id = ?", (game.id,))
    if game.roster != before.roster:
        db.execute("DELETE FROM seats WHERE game_id = ?", (game.id,))
        db.executemany(
            "INSERT INTO seats VALUES (?, ?, ?)",
            [(game.id, seat, player.id) for seat, player in enumerate(game.roster) if player],
        )


def reviewed_at(db: Connection, game_id: int) -> float | None:
    query = "SELECT reviewed_at FROM games WHERE id = ?"
    found: float | None = db.execute(query, (game_id,)).fetchone()[0]
    return found


def note_review(db: Connection, game_id: int, at: float) -> None:
    db.execute("UPDATE games SET reviewed_at = ? WHERE id = ?", (at, game_id))


def set_aside(db: Connection, game_id: int) -> None:
    """Free the chat of a damaged game. The row stays, for whoever wants to look into it."""
    timers.stop(db, game_id)
    db.execute("UPDATE games SET status = 'unreadable' WHERE id = ?", (game_id,))
    db.execute("DELETE FROM messages WHERE game_id = ?", (game_id,))


def silence(db: Connection, chat: Chat) -> None:
    """The chat has shut the bot out. Nothing is sent there, and its game stands still."""
    chats.save(db, replace(chat, silenced=True))
    timers.suspend(db, live_id(db, chat) or 0)
