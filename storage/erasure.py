"""Erase a person. Their seats stay, held by nobody, so the others' games remain whole."""

from sqlite3 import Connection

from storage import players
from storage.players import Player


def erase(db: Connection, user_id: int) -> None:
    if person := players.find(db, user_id):
        for player in (*players.all_guests_of(db, person), person):
            erase_player(db, player)
    # A private chat's id is the person's own. Its games go with it.
    db.execute("DELETE FROM chats WHERE telegram_id = ?", (user_id,))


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
