"""Who may play while ALLOWED_CHATS is set: the chats that it lists, and the people of its groups.

An admission is the note that a person has used the bot in a listed group. It holds their id and the
group, and nothing else. Each function takes the list as `allowed`.
"""

from collections.abc import Set
from sqlite3 import Connection

from storage import blocked, erasure
from storage.chats import Chat, Kind


def allows_chat(db: Connection, allowed: Set[int], chat: Chat) -> bool:
    """Whether the chat may play.

    An empty list allows every chat. A listed group stays allowed when it becomes a supergroup.
    """
    if not allowed or not allowed.isdisjoint((chat.telegram_id, chat.former_id)):
        return True
    return chat.kind is Kind.PRIVATE and allows_person(db, allowed, int(chat.telegram_id))


def allows_person(db: Connection, allowed: Set[int], user_id: int) -> bool:
    """Whether the person is listed, or is admitted through a listed group that is not blocked.

    Somebody who sat down in a group or joined its scoreboard before it was listed counts as
    admitted, until they leave.
    """
    groups = db.execute(
        "SELECT telegram_id, former_id FROM chats WHERE id IN ("
        " SELECT chat_key FROM admissions WHERE user_id = :user UNION"
        " SELECT regulars.chat_key FROM players JOIN regulars ON player_id = players.id"
        "  WHERE user_id = :user AND seen_at > 0 UNION"
        " SELECT listed.chat_key FROM players JOIN scoreboard_players AS listed"
        "  ON player_id = players.id WHERE user_id = :user)",
        {"user": user_id},
    ).fetchall()
    return user_id in allowed or any(
        not allowed.isdisjoint(ids) and not blocked.any_of(db, *ids) for ids in groups
    )


def add(db: Connection, chat: Chat, user_id: int) -> bool:
    """Says whether the admission is new."""
    query = "INSERT OR IGNORE INTO admissions VALUES (?, ?)"
    return bool(db.execute(query, (user_id, chat.key)).rowcount)


def has_any(db: Connection, user_id: int) -> bool:
    query = "SELECT 1 FROM admissions WHERE user_id = ?"
    return db.execute(query, (user_id,)).fetchone() is not None


def remove(db: Connection, chat: Chat, user_id: int) -> None:
    query = "DELETE FROM admissions WHERE user_id = ? AND chat_key = ?"
    if db.execute(query, (user_id, chat.key)).rowcount:
        erasure.owe_clean_up(db)


def remove_unlisted(db: Connection, allowed: Set[int]) -> None:
    """Erase the admissions of the groups that are not listed: all of them, if the list is empty."""
    groups = db.execute(
        "SELECT id, telegram_id, former_id FROM chats WHERE id IN (SELECT chat_key FROM admissions)"
    ).fetchall()
    if unlisted := [(key,) for key, *ids in groups if allowed.isdisjoint(ids)]:
        db.executemany("DELETE FROM admissions WHERE chat_key = ?", unlisted)
        erasure.owe_clean_up(db)
