"""Erase a person. Their seats stay, held by nobody, so the others' games remain whole."""

from sqlite3 import Connection

from storage import facts, players
from storage.players import Player

LOG_IS_OWED = "the write-ahead log holds erased data"
VACUUM_IS_OWED = "unused space holds erased data"


def erase(db: Connection, user_id: int) -> None:
    if person := players.find(db, user_id):
        for player in (*players.all_guests_of(db, person), person):
            erase_player(db, player)
    # A private chat's id is the person's own. Its games go with it.
    db.execute("DELETE FROM chats WHERE telegram_id = ?", (user_id,))
    owe_clean_up(db)


def erase_player(db: Connection, player: Player) -> None:
    # The indexes begin with the chat, so each query also names the chats that know the player.
    for table in ("results", "tallies", "badges"):
        db.execute(
            f"DELETE FROM {table} WHERE player_id = :id"  # noqa: S608
            " AND chat_key IN (SELECT chat_key FROM regulars WHERE player_id = :id)",
            {"id": player.id},
        )
    db.execute("DELETE FROM regulars WHERE player_id = ?", (player.id,))
    db.execute(
        "UPDATE players SET user_id = NULL, name = NULL, owner_id = NULL, chat_key = NULL"
        " WHERE id = ?",
        (player.id,),
    )
    owe_clean_up(db)


def owe_clean_up(db: Connection) -> None:
    """Note, in the transaction that erases something, that the files still hold copies of it.

    The bot's upkeep removes those copies as soon as it can, also after a restart.
    """
    facts.put(db, LOG_IS_OWED, 1)
    facts.put(db, VACUUM_IS_OWED, 1)


def flush(db: Connection) -> None:
    """Empty the write-ahead log, which still holds the old pages. Not for use in a transaction.

    It does not wait for a reader such as a backup; later writes then overwrite the log instead.
    """
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout = 0")
    try:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    finally:
        db.execute(f"PRAGMA busy_timeout = {patience}")
