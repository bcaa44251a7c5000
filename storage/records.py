"""Finished games as records."""

from collections.abc import Callable, Iterator
from sqlite3 import Connection

from rules.record import Record
from rules.table import results
from storage import events, games
from storage.saved import Unreadable

ERASED = "(erased)"


def of_game(db: Connection, game_id: int, chat_id: int) -> Record:
    game = games.load(db, game_id)
    names = [
        f"Computer ({seat.level})" if player is None else player.name or ERASED
        for seat, player in zip(game.table.seats, game.roster, strict=True)
    ]
    log = events.of_game(db, game_id)
    return results.record(game.table, log, chat_id=chat_id, names=names, seed=game.seed)


def finished(db: Connection, on_damage: Callable[[int], None] | None = None) -> Iterator[Record]:
    """Every finished game, oldest first and one at a time.

    A damaged one raises `Unreadable`, unless `on_damage` is there to be told its number.
    """
    rows = db.execute(
        "SELECT games.id, telegram_id FROM games CROSS JOIN chats ON chats.id = chat_id"
        " WHERE status = 'finished' ORDER BY games.id"
    )
    for game_id, chat_id in rows:
        try:
            yield of_game(db, game_id, chat_id)
        except Unreadable:
            if on_damage is None:
                raise
            on_damage(game_id)
