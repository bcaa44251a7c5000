"""Finished games as records."""

from collections.abc import Callable, Iterator
from sqlite3 import Connection

from rules.record import Record
from rules.table import results
from storage import chats, events, games
from storage.chats import ChatId
from storage.saved import table as saved_table
from storage.saved.errors import Unreadable

ERASED = "(erased)"


def of_game(db: Connection, game_id: int, chat_id: ChatId) -> Record:
    """It reads only what database 1 has too, since `export` never migrates a file."""
    query = "SELECT CAST(state AS BLOB), CAST(seed AS BLOB) FROM games WHERE id = ?"
    state, seed = db.execute(query, (game_id,)).fetchone()
    table = saved_table.load(state)
    names = [
        f"Computer ({seat.level})" if player is None else player.name or ERASED
        for seat, player in zip(table.seats, games.roster(db, game_id, table), strict=True)
    ]
    log = events.of_game(db, game_id)
    number = chat_id if isinstance(chat_id, int) else 0  # of an inline game, we know no chat
    return results.record(table, log, chat_id=number, names=names, seed=seed)


def finished(db: Connection, on_damage: Callable[[int], None] | None = None) -> Iterator[Record]:
    """Every finished game, oldest first and one at a time.

    A damaged one raises `Unreadable`, unless `on_damage` is there to be told its number.
    """
    rows = db.execute(
        "SELECT games.id, telegram_id FROM games"  # noqa: S608
        f" CROSS JOIN chats ON chats.id = {chats.key_column(db)}"
        " WHERE status = 'finished' ORDER BY games.id"
    )
    for game_id, chat_id in rows:
        try:
            yield of_game(db, game_id, chat_id)
        except Unreadable:
            if on_damage is None:
                raise
            on_damage(game_id)
