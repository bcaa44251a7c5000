"""Who has been removed from a live table, and may not come back to it.

Only a hash of each id is kept, and it is deleted when the table closes. So /forgetme need not erase
it, and cannot be used to get back into the game.
"""

import hmac
from sqlite3 import Connection

from storage.games import StoredGame
from storage.players import Player


def add(db: Connection, game: StoredGame, player: Player) -> None:
    db.execute("INSERT OR IGNORE INTO removals VALUES (?, ?)", (game.id, _mark(game, player)))


def has(db: Connection, game: StoredGame, player: Player) -> bool:
    query = "SELECT 1 FROM removals WHERE game_id = ? AND mark = ?"
    return db.execute(query, (game.id, _mark(game, player))).fetchone() is not None


def _mark(game: StoredGame, player: Player) -> bytes:
    who = f"guest {player.id}" if player.user_id is None else f"person {player.user_id}"
    return hmac.digest(game.seed, who.encode(), "sha256")
