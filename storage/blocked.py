"""The chats and people whom the owner has shut out, by their Telegram ids."""

from sqlite3 import Connection

from storage.chats import ChatId


def add(db: Connection, telegram_id: int) -> bool:
    """Block a chat or a person. Returns False if they were blocked already."""
    return bool(db.execute("INSERT OR IGNORE INTO blocked VALUES (?)", (telegram_id,)).rowcount)


def remove(db: Connection, telegram_id: int) -> bool:
    """Lift a block, under both ids of an upgraded group. Returns False if there was none."""
    gone = db.execute(
        "DELETE FROM blocked WHERE telegram_id = :id"
        " OR telegram_id IN (SELECT former_id FROM chats WHERE telegram_id = :id)"
        " OR telegram_id IN (SELECT telegram_id FROM chats WHERE former_id = :id)",
        {"id": telegram_id},
    )
    return bool(gone.rowcount)


def any_of(db: Connection, *telegram_ids: ChatId | None) -> bool:
    query = f"SELECT 1 FROM blocked WHERE telegram_id IN ({','.join('?' * len(telegram_ids))})"  # noqa: S608
    return db.execute(query, telegram_ids).fetchone() is not None


def at_tables(db: Connection) -> list[tuple[ChatId, int]]:
    """Each blocked person who has a seat at a live table, with its chat. Skips private chats."""
    return db.execute(
        "SELECT chats.telegram_id, user_id FROM blocked"
        " CROSS JOIN players ON user_id = blocked.telegram_id"
        " CROSS JOIN regulars ON regulars.player_id = players.id"
        " CROSS JOIN chats ON chats.id = regulars.chat_key"
        " CROSS JOIN games ON games.chat_key = chats.id AND status = 'live'"
        " CROSS JOIN seats ON game_id = games.id AND seats.player_id = players.id"
        " WHERE chats.telegram_id != user_id"
    ).fetchall()


def timed_games(db: Connection) -> list[int]:
    """The games in blocked chats whose timers are running."""
    rows = db.execute(
        "SELECT games.id FROM games JOIN chats ON chats.id = chat_key WHERE due_at IS NOT NULL"
        " AND (telegram_id IN blocked OR former_id IN blocked)"
    )
    return [game_id for (game_id,) in rows]
