"""Finished games as records."""

from collections.abc import Callable, Iterator
from sqlite3 import Connection

from rules.record import Record
from rules.table import results
from storage import events, games
from storage.chats import ChatId
from storage.saved import table as saved_table
from storage.saved.errors import Unreadable

ERASED = "(erased)"


def of_game(db: Connection, game_id: int, chat_id: ChatId) -> Record:
    query = "SELECT CAST(state AS BLOB), CAST(seed AS BLOB) FROM games WHERE id = ?"
    state, seed = db.execute(query, (game_id,)).fetchone()
    table = saved_table.load(state)
    names = [
        f"Computer ({seat.level})" if player is None else player.name or ERASED
        for seat, player in zip(table.seats, games.roster(db, game_id, table), strict=True)
    ]
    log = events.of_game(db, game_id)
    number = chat_id if isinstance(chat_id, int) else 0  # a card's Telegram chat is unknown to us
    return results.record(table, log, chat_id=number, names=names, seed=seed)


def finished(db: Connection, on_damage: Callable[[int], None] | None = None) -> Iterator[Record]:
    """Every finished game, oldest first and one at a time.

    A damaged game raises `Unreadable`. If `on_damage` is given, it gets the game's id instead.
    """
    rows = db.execute(
        "SELECT games.id, telegram_id FROM games CROSS JOIN chats ON chats.id = chat_key"
        " WHERE status = 'finished' ORDER BY games.id"
    )
    for game_id, chat_id in rows:
        try:
            yield of_game(db, game_id, chat_id)
        except Unreadable:
            if on_damage is None:
                raise
            on_damage(game_id)
