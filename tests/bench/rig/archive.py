"""Years of play in seconds: games that were really played, copied in SQL."""

import sqlite3
from contextlib import closing

REGULARS = 200
MONTHS = 36
# Above every id that the played games use.
_NEW = 10**13


def multiply(path, *, home, finished, idle):
    """Bring the database up to so many finished games, and add so many idle ones.

    The finished ones all go to the chat `home`, where `REGULARS` people have played for `MONTHS`.
    Each idle one has a chat and people of its own.
    """
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000; BEGIN")
        (chat,) = db.execute("SELECT id FROM chats WHERE telegram_id = ?", (home,)).fetchone()
        _add_finished(db, chat, finished)
        _add_idle(db, idle)
        db.execute("COMMIT")


def _add_finished(db, chat, total):
    (played,) = db.execute("SELECT count(*) FROM games WHERE status = 'finished'").fetchone()
    _plan(db, "finished", first=_NEW, count=total - played)
    (asker,) = db.execute(
        "SELECT min(player_id) FROM regulars WHERE chat_key = ?", (chat,)
    ).fetchone()
    db.executemany(
        "INSERT INTO players (id, user_id, name) VALUES (?1, ?1, 'Regular ' || ?1)",
        [(_NEW + number,) for number in range(REGULARS)],
    )
    db.execute(
        "INSERT INTO regulars (chat_key, player_id, seen_at) SELECT ?, id, 0 FROM players"
        " WHERE id >= ?",
        (chat, _NEW),
    )
    # One of the people who are really there has played in every game.
    first_seat = "(SELECT player_id FROM seats s WHERE s.game_id = original AND s.seat = 0)"
    player = f"iif(player_id = {first_seat}, {asker}, {_NEW} + copy % {REGULARS})"
    _copy(db, "games", "id = original", id="copy", chat_key=chat)
    _copy(db, "events", "game_id = original", game_id="copy")
    _copy(db, "seats", "game_id = original", game_id="copy", player_id=player)
    _copy(db, "results", "game_id = original", game_id="copy", chat_key=chat, player_id=player)
    db.execute(
        "INSERT INTO tallies SELECT chat_key, player_id, with_computers,"
        f" strftime('%Y%m', 'now', 'start of month', -(1 + game_id / {REGULARS} % {MONTHS})"
        " || ' months') AS month, count(*), sum(won), max(best_turn), sum(busts)"
        f" FROM results WHERE game_id >= {_NEW} GROUP BY player_id, month"
    )


def _add_idle(db, count):
    _plan(db, "live", first=2 * _NEW, count=count)
    its_chat = "(SELECT chat_key FROM games g WHERE g.id = original)"
    person = "copy * 10 + seat"
    _copy(db, "chats", f"id = {its_chat}", id="copy", telegram_id="-copy")
    # Its reminders have run out, as they do within minutes.
    no_timer = {"due_at": "NULL", "timer_seconds": "NULL"}
    _copy(db, "games", "id = original", id="copy", chat_key="copy", **no_timer)
    _copy(db, "events", "game_id = original", game_id="copy")
    _copy(db, "seats", "game_id = original", game_id="copy", player_id=person)
    _copy(db, "messages", "game_id = original", id="NULL", game_id="copy", chat_key="copy")
    seats = f"FROM seats WHERE game_id >= {2 * _NEW}"
    db.execute(f"INSERT INTO players (id, user_id, name) SELECT player_id, player_id, 'A' {seats}")
    db.execute(
        f"INSERT INTO regulars (chat_key, player_id, seen_at) SELECT game_id, player_id, 0 {seats}"
    )


def _plan(db, status, first, count):
    """Which game is copied to which id."""
    originals = db.execute("SELECT id FROM games WHERE status = ?", (status,)).fetchall()
    db.execute("CREATE TEMP TABLE IF NOT EXISTS plan (copy INTEGER PRIMARY KEY, original)")
    db.execute("DELETE FROM plan")
    db.executemany(
        "INSERT INTO plan VALUES (?, ?)",
        [(first + number, *originals[number % len(originals)]) for number in range(count)],
    )


def _copy(db, table, belongs, **changed):
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    values = ", ".join(str(changed.get(name, name)) for name in columns)
    # SQLite would scan the table afresh for each copy, so the originals are set apart first.
    db.execute(
        f"CREATE TEMP TABLE originals AS SELECT original AS source, {table}.*"
        f" FROM (SELECT DISTINCT original FROM plan) JOIN {table} ON {belongs}"
    )
    db.execute("CREATE INDEX temp.by_source ON originals (source)")
    db.execute(
        f"INSERT INTO {table} SELECT {values} FROM plan CROSS JOIN originals ON source = original"
    )
    db.execute("DROP TABLE originals")
