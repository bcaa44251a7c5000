"""Erase a person. Their seats stay, held by nobody, so the others' games remain whole."""

import secrets
from sqlite3 import Connection

from storage import facts, players, questions
from storage.players import Player

_OWED = "clean-up owed"


def erase(db: Connection, user_id: int) -> None:
    if person := players.find(db, user_id):
        for player in (*players.all_guests_of(db, person), person):
            erase_player(db, player)
    db.execute("DELETE FROM admissions WHERE user_id = ?", (user_id,))
    questions.forget_asker(db, user_id)
    # A private chat's id is the person's own. Its games go with it.
    db.execute("DELETE FROM chats WHERE telegram_id = ?", (user_id,))
    owe_clean_up(db)


def erase_player(db: Connection, player: Player) -> None:
    questions.withdraw_about(db, player.id)
    # The indexes begin with the chat, so each query also names the chats that know the player.
    for table in ("results", "tallies", "badges"):
        db.execute(
            f"DELETE FROM {table} WHERE player_id = :id"  # noqa: S608
            " AND chat_key IN (SELECT chat_key FROM regulars WHERE player_id = :id)",
            {"id": player.id},
        )
    for table in ("regulars", "orders", "scoreboard_players"):
        db.execute(f"DELETE FROM {table} WHERE player_id = ?", (player.id,))  # noqa: S608
    db.execute(
        "UPDATE players SET user_id = NULL, name = NULL, owner_id = NULL, chat_key = NULL"
        " WHERE id = ?",
        (player.id,),
    )
    owe_clean_up(db)


def owe_clean_up(db: Connection) -> None:
    """Note, in the transaction that erases something, that the files still hold copies of it.

    The bot removes those copies as soon as it can, also after a restart: see `storage.upkeep`.
    """
    facts.put(db, _OWED, secrets.token_hex(8))


def owed_clean_up(db: Connection) -> str | None:
    """A value that changes with every erasure, or None if the files hold nothing erased."""
    owed: str | None = facts.get(db, _OWED)
    return owed


def note_clean_up(db: Connection) -> None:
    facts.take(db, _OWED)
