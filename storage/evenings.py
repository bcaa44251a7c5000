"""The evening's score, which a rematch carries on from the chat's last finished game."""

from dataclasses import replace
from sqlite3 import Connection

from rules.table.state import Table
from storage import games
from storage.chats import Chat
from storage.games import StoredGame

# A rematch that comes later than this begins the score of a new evening.
_SECONDS = 12 * 3600


def goes_on(db: Connection, chat: Chat, now: float) -> bool:
    ended_at = games.finished_at(db, chat, games.last_finished_id(db, chat) or 0)
    return ended_at is not None and now - ended_at < _SECONDS


def with_wins(db: Connection, chat: Chat, lobby: StoredGame) -> Table:
    """The lobby's table, with each seat holding the wins of whoever sits there now."""
    last_id = games.last_finished_id(db, chat) if lobby.table.rematch else None
    if last_id is None:
        return lobby.table
    last = games.load(db, last_id)
    wins = dict(zip(last.holders, last.table.evening_wins, strict=True))
    seats = zip(lobby.table.seats, lobby.holders, strict=True)
    return replace(lobby.table, seats=tuple(replace(s, wins=wins.get(key, 0)) for s, key in seats))
