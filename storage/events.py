"""The log of a game, which is only ever added to."""

from collections.abc import Iterable
from sqlite3 import Connection

from rules.table.events import Logged
from storage.saved import events as saved


def append(db: Connection, game_id: int, events: Iterable[Logged]) -> None:
    for event in events:
        db.execute(
            "INSERT INTO events SELECT :game, coalesce(max(number), 0) + 1, :turn, :body"
            " FROM events WHERE game_id = :game",
            {"game": game_id, "turn": getattr(event, "turn", None), "body": saved.dump(event)},
        )


def of_game(db: Connection, game_id: int) -> list[Logged]:
    rows = db.execute(
        "SELECT CAST(body AS BLOB) FROM events WHERE game_id = ? ORDER BY number", (game_id,)
    )
    return [saved.load(body) for (body,) in rows]
