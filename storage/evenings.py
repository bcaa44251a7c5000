"""The evening's score. An evening is a chat's games with under twelve hours between them.

Each game's row holds the wins of the evening's earlier games, those of absent players included.
They are written once, when the game starts.
"""

from collections import Counter
from contextlib import suppress
from itertools import count
from sqlite3 import Connection

import msgspec

from rules.table.seats import Level
from storage import games
from storage.chats import Chat
from storage.games import StoredGame

_SECONDS = 12 * 3600
_WINS = msgspec.json.Decoder(dict[int, int])


def carry_over(db: Connection, chat: Chat, game: StoredGame, now: float) -> None:
    """Give a game that starts now the score so far, unless it begins a new evening."""
    last = games.last_finished(db, chat)
    if last is None or now - last.active_at >= _SECONDS:
        return
    wins, holders = _earlier_wins(db, last), _holders(last)
    wins.update(holders[seat] for seat in last.table.running.winners)
    saved = msgspec.json.encode(dict(wins)).decode()
    db.execute("UPDATE games SET evening = ? WHERE id = ?", (saved, game.id))


def wins_before(db: Connection, game: StoredGame) -> list[int]:
    """By seat, how many of the evening's earlier games its holder has won."""
    wins = _earlier_wins(db, game)
    return [wins[holder] for holder in _holders(game)]


def _earlier_wins(db: Connection, game: StoredGame) -> Counter[int]:
    query = "SELECT CAST(evening AS BLOB) FROM games WHERE id = ?"
    with suppress(msgspec.DecodeError):  # a damaged score must not keep a game from starting
        return Counter(_WINS.decode(db.execute(query, (game.id,)).fetchone()[0]))
    return Counter()


def _holders(game: StoredGame) -> list[int]:
    """By seat, the key that its wins are counted under: a player's id, or a negative number.

    A computer's number depends on its level, and on how many of that level sit before it.
    """
    numbers = {level: count(-place, -len(Level)) for place, level in enumerate(Level, 1)}
    held = zip(game.table.seats, game.holders, strict=True)
    return [next(numbers[seat.level]) if seat.level else holder for seat, holder in held]
