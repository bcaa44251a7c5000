"""Each person's orders of the day. An order is no game, and no query on games sees it."""

from dataclasses import dataclass
from sqlite3 import Connection

from rules.order import Order, monday_of
from rules.table.events import TurnEnded
from storage.players import Player
from storage.saved import events as saved_events
from storage.saved import recent
from storage.saved.errors import Unreadable


@dataclass(frozen=True, slots=True)
class StoredOrder:
    order: Order
    seed: bytes  # empty once the order is closed


@dataclass(frozen=True, slots=True)
class Totals:
    """The sums over all the orders that a person has finished."""

    orders: int
    stars: int
    longest_run: int


def latest_day(db: Connection, person: Player) -> int | None:
    query = "SELECT max(day) FROM orders WHERE player_id = ?"
    day: int | None = db.execute(query, (person.id,)).fetchone()[0]
    return day


def latest(db: Connection, person: Player) -> StoredOrder | None:
    """Only a person's latest order can be open. Raises `Unreadable` if its row is damaged."""
    row = db.execute(
        "SELECT day, stars, turns, CAST(state AS BLOB), CAST(seed AS BLOB) FROM orders"
        " WHERE player_id = ? ORDER BY day DESC LIMIT 1",
        (person.id,),
    ).fetchone()
    if row is None:
        return None
    day, stars, turns, state, seed = row
    if stars is None:
        return StoredOrder(Order(day, read_turns(turns), recent.load(state)), seed)
    if not isinstance(last_turn := saved_events.load(state), TurnEnded):
        raise Unreadable("it has no last turn")
    return StoredOrder(Order.closed(day, read_turns(turns), last_turn), b"")


def begin(db: Connection, person: Player, order: Order, seed: bytes) -> None:
    """Save a new order, and delete any unfinished one. The schema allows one order a day."""
    db.execute(
        "DELETE FROM orders WHERE player_id = ? AND day < ? AND stars IS NULL",
        (person.id, order.day),
    )
    db.execute(
        "INSERT INTO orders (player_id, day, turns, state, seed) VALUES (?, ?, '', ?, ?)",
        (person.id, order.day, recent.dump(order.table), seed),
    )


def save(db: Connection, person: Player, order: Order, today: int) -> None:
    values = {"person": person.id, "day": order.day, "turns": "".join(map(str, order.turns))}
    where = " WHERE player_id = :person AND day = :day"
    if order.is_closed and (last_turn := order.table.last_turn):
        is_late = monday_of(today) > order.day
        db.execute(
            "UPDATE orders SET turns = :turns, state = :state, stars = :stars, is_late = :late,"  # noqa: S608
            " seed = NULL" + where,
            values | {"state": saved_events.dump(last_turn), "stars": order.stars, "late": is_late},
        )
    else:
        query = "UPDATE orders SET turns = :turns, state = :state" + where  # noqa: S608
        db.execute(query, values | {"state": recent.dump(order.table)})


def read_turns(saved: str) -> tuple[int, ...]:
    return tuple(map(int, saved))


def has_open(db: Connection, person: Player) -> bool:
    query = "SELECT stars IS NULL FROM orders WHERE player_id = ? ORDER BY day DESC LIMIT 1"
    return any(db.execute(query, (person.id,)).fetchone() or ())


def has_finished_one(db: Connection, person: Player) -> bool:
    query = "SELECT 1 FROM orders WHERE player_id = ? AND stars LIMIT 1"
    return db.execute(query, (person.id,)).fetchone() is not None


def stars_of_week(db: Connection, person: Player, day: int) -> int:
    """The person's stars from the Monday of that day's week up to that day."""
    query = "SELECT total(stars) FROM orders WHERE player_id = ? AND day BETWEEN ? AND ?"
    return int(db.execute(query, (person.id, monday_of(day), day)).fetchone()[0])


def runs(db: Connection, person: Player) -> list[int]:
    """The length of each run of days with a finished order, oldest first."""
    # Within a run, a day and its rank grow in step, so their difference names the run.
    rows = db.execute(
        "SELECT count(*) FROM (SELECT day - row_number() OVER (ORDER BY day) AS run"
        "  FROM orders WHERE player_id = ? AND stars) GROUP BY run ORDER BY run",
        (person.id,),
    )
    return [days for (days,) in rows]


def totals(db: Connection, person: Player) -> Totals | None:
    query = "SELECT count(stars), sum(stars) FROM orders WHERE player_id = ?"
    count, stars = db.execute(query, (person.id,)).fetchone()
    return Totals(count, stars, max(runs(db, person))) if count else None
