"""What the database knows of how the bot is used. It holds no names."""

from dataclasses import dataclass
from sqlite3 import Connection

WEEK = 7 * 24 * 3600
_BUSIEST = 5


@dataclass(frozen=True, slots=True)
class Status:
    chats: int  # cards are not counted
    unreachable_chats: int  # they have removed or blocked the bot
    live_games: int  # lobbies too, but not the games on cards that sleep
    finished_games: int
    finished_orders: int  # orders of the day, whether or not they were filled
    finished_this_week: int
    called_off_this_week: int
    busiest_chats: dict[int, int]  # games finished this week, by Telegram's id of the chat
    blocked: list[int]
    database_bytes: int


def note_call_off(db: Connection, now: float) -> None:
    db.execute("DELETE FROM call_offs WHERE at < ?", (now - WEEK,))
    db.execute("INSERT INTO call_offs VALUES (?)", (now,))


def read(db: Connection, now: float) -> Status:
    """A week is the last seven days."""

    def number(query: str, *values: float) -> int:
        return int(db.execute(query, values).fetchone()[0])

    this_week = db.execute(
        "SELECT telegram_id, games FROM (SELECT chat_key AS chat, count(*) AS games"
        "  FROM games NOT INDEXED WHERE status = 'finished' AND active_at >= ? GROUP BY chat)"
        " JOIN chats ON id = chat ORDER BY games DESC, id",
        (now - WEEK,),
    ).fetchall()
    call_offs = "SELECT count(*) FROM call_offs WHERE at >= ?"
    real_chats = "SELECT count(*) FROM chats WHERE typeof(telegram_id) = 'integer'"
    live_games = (
        "SELECT count(*) FROM games JOIN chats ON chats.id = chat_key WHERE status = 'live'"
        " AND (typeof(telegram_id) = 'integer'"
        "  OR chat_key IN (SELECT chat_key FROM awake_cards WHERE sleeps_at > ?))"
    )
    return Status(
        chats=number(real_chats),
        unreachable_chats=number(f"{real_chats} AND silenced"),
        live_games=number(live_games, now),
        finished_games=number("SELECT count(*) FROM games WHERE status = 'finished'"),
        finished_orders=number("SELECT count(stars) FROM orders"),
        finished_this_week=sum(games for _, games in this_week),
        called_off_this_week=number(call_offs, now - WEEK),
        busiest_chats=dict([row for row in this_week if isinstance(row[0], int)][:_BUSIEST]),
        blocked=[key for (key,) in db.execute("SELECT * FROM blocked")],
        database_bytes=size(db),
    )


def size(db: Connection) -> int:
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int(db.execute(query).fetchone()[0])
