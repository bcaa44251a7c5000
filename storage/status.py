"""What the database knows of how the bot is used. It holds no names."""

from dataclasses import dataclass
from sqlite3 import Connection

WEEK = 7 * 24 * 3600
_BUSIEST = 5


@dataclass(frozen=True, slots=True)
class Status:
    chats: int
    live_games: int  # lobbies too
    finished_games: int
    finished_this_week: int
    called_off_this_week: int
    busiest_chats: dict[int, int]  # games finished this week, by Telegram's id of the chat
    blocked: list[int]
    database_bytes: int


def note_call_off(db: Connection, now: float) -> None:
    db.execute("DELETE FROM call_offs WHERE at < ?", (now - WEEK,))
    db.execute("INSERT INTO call_offs VALUES (?)", (now,))


def read(db: Connection, now: float) -> Status:
    """A week is the last seven days. This also reads database 1, which notes no call-offs."""

    def number(query: str, *values: float) -> int:
        return int(db.execute(query, values).fetchone()[0])

    is_first = number("PRAGMA user_version") == 1
    this_week = db.execute(
        "SELECT telegram_id, games FROM (SELECT chat_id, count(*) AS games FROM games NOT INDEXED"
        "  WHERE status = 'finished' AND active_at >= ? GROUP BY chat_id)"
        " JOIN chats ON id = chat_id ORDER BY games DESC, id",
        (now - WEEK,),
    ).fetchall()
    call_offs = "SELECT count(*) FROM call_offs WHERE at >= ?"
    return Status(
        chats=number("SELECT count(*) FROM chats"),
        live_games=number("SELECT count(*) FROM games WHERE status = 'live'"),
        finished_games=number("SELECT count(*) FROM games WHERE status = 'finished'"),
        finished_this_week=sum(games for _, games in this_week),
        called_off_this_week=0 if is_first else number(call_offs, now - WEEK),
        busiest_chats=dict(this_week[:_BUSIEST]),
        blocked=[] if is_first else [key for (key,) in db.execute("SELECT * FROM blocked")],
        database_bytes=number("PRAGMA page_count") * number("PRAGMA page_size"),
    )
