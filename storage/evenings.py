"""The evening's score. An evening is a chat's games with under twelve hours between them."""

from dataclasses import replace
from itertools import count
from sqlite3 import Connection

from rules.table.seats import Level
from rules.table.state import Table
from storage import games
from storage.chats import Chat
from storage.games import StoredGame

_SECONDS = 12 * 3600


def wins_so_far(db: Connection, chat: Chat, now: float) -> dict[int, int]:
    """By the keys below, for a game that starts now. It is empty if that game begins an evening."""
    last = games.last_finished(db, chat)
    if last is None or now - last.active_at >= _SECONDS:
        return {}
    return {**chat.evening, **dict(zip(_keys(last), last.table.evening_wins, strict=True))}


def with_wins(chat: Chat, game: StoredGame) -> Table:
    """The game's table, with each seat holding the wins of whoever sits there."""
    held = zip(game.table.seats, _keys(game), strict=True)
    seats = tuple(replace(seat, wins=chat.evening.get(holder, seat.wins)) for seat, holder in held)
    return replace(game.table, seats=seats)


def _keys(game: StoredGame) -> list[int]:
    """By seat: a player's id, or below zero a number for the nth computer of a level."""
    numbers = {level: count(-place, -len(Level)) for place, level in enumerate(Level, 1)}
    held = zip(game.table.seats, game.holders, strict=True)
    return [next(numbers[seat.level]) if seat.level else holder for seat, holder in held]
