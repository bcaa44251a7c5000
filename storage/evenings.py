"""The evening's score. An evening is a chat's games with under twelve hours between them."""

from dataclasses import replace
from sqlite3 import Connection

from rules.table.state import Table
from storage import games
from storage.chats import Chat
from storage.games import StoredGame

_SECONDS = 12 * 3600


def wins_so_far(db: Connection, chat: Chat, now: float) -> dict[int, int]:
    """By holder, for a game that starts now. It is empty if that game begins an evening."""
    last = games.last_finished(db, chat)
    if last is None or now - last.active_at >= _SECONDS:
        return {}
    return {**chat.evening, **dict(zip(last.holders, last.table.evening_wins, strict=True))}


def with_wins(chat: Chat, game: StoredGame) -> Table:
    """The game's table, with each seat holding the wins of whoever sits there."""
    held = zip(game.table.seats, game.holders, strict=True)
    seats = tuple(replace(seat, wins=chat.evening.get(holder, seat.wins)) for seat, holder in held)
    return replace(game.table, seats=seats)
