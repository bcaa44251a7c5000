"""A group that has become a supergroup: a new Telegram id for the same chat."""

from sqlite3 import Connection

from storage.chats import Chat
from storage.standings import ADD_TO_TALLY


def rename(db: Connection, chat: Chat, new_id: int) -> None:
    """Give the chat its new id, and remember the old one."""
    db.execute(
        "UPDATE chats SET former_id = telegram_id, telegram_id = ?, silenced = 0 WHERE id = ?",
        (new_id, chat.id),
    )


def forget_messages(db: Connection, chat: Chat) -> None:
    """Drop what cannot be edited any more, and have the lobby or board sent again."""
    db.execute(
        "DELETE FROM messages WHERE final AND message_id IS NOT NULL"
        " AND game_id IN (SELECT id FROM games WHERE chat_id = ?)",
        (chat.id,),
    )
    db.execute(
        "UPDATE messages SET message_id = NULL, wanted = wanted + 1"
        " WHERE NOT final AND game_id IN (SELECT id FROM games WHERE chat_id = ?)",
        (chat.id,),
    )


def absorb(db: Connection, chat: Chat, twin: Chat) -> None:
    """Fold in the row that was made for the supergroup before it was known for the same chat.

    At most one of the two may still have a live game.
    """
    ids = {"chat": chat.id, "twin": twin.id}
    db.execute(
        "INSERT INTO tallies SELECT :chat, player_id, with_computers, month, games, wins,"  # noqa: S608
        " best_turn, busts FROM tallies WHERE chat_id = :twin" + ADD_TO_TALLY,
        ids,
    )
    for table in ("games", "messages", "players", "results"):
        db.execute(f"UPDATE {table} SET chat_id = :chat WHERE chat_id = :twin", ids)  # noqa: S608
    for table in ("regulars", "badges"):  # where both have a row, the older one stands
        db.execute(f"UPDATE OR IGNORE {table} SET chat_id = :chat WHERE chat_id = :twin", ids)  # noqa: S608
    db.execute("DELETE FROM chats WHERE id = :twin", ids)
