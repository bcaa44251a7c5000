"""A group's scoreboard for the order of the day: who is on it, and how they have done.

Only the list of people is stored. The stars are summed from their orders whenever it is drawn.
"""

from dataclasses import dataclass
from sqlite3 import Connection

from rules.order import WEEK_DAYS, monday_of
from storage import chats, messages, orders, players
from storage.chats import Chat
from storage.messages import Resend
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Standing:
    person: Player
    today: int  # stars, and 0 without a finished order
    turns: tuple[int, ...]  # of today's order
    this_week: int
    last_week: int


def join(db: Connection, chat: Chat, person: Player) -> bool:
    """Says whether the person is new to this scoreboard."""
    query = "INSERT OR IGNORE INTO scoreboard_players (chat_key, player_id) VALUES (?, ?)"
    return bool(db.execute(query, (chat.key, person.id)).rowcount)


def leave(db: Connection, chat: Chat, person: Player) -> None:
    query = "DELETE FROM scoreboard_players WHERE chat_key = ? AND player_id = ?"
    if db.execute(query, (chat.key, person.id)).rowcount:
        redraw(db, chat)


def groups_of(db: Connection, person: Player) -> list[Chat]:
    """The groups on whose scoreboards the person is."""
    rows = db.execute(
        "SELECT telegram_id FROM scoreboard_players JOIN chats ON chats.id = chat_key"
        " WHERE player_id = ?",
        (person.id,),
    )
    return [chat for (chat_id,) in rows.fetchall() if (chat := chats.find(db, chat_id))]


def redraw(db: Connection, chat: Chat) -> None:
    """Have the group's scoreboard edited, if it has one."""
    if message := messages.daily(db, chat):
        messages.redraw(db, message.key)


def show_result(db: Connection, chat: Chat, today: int) -> None:
    """Have the scoreboard show a new result. The day's first also sends the scoreboard anew."""
    is_first = note_result(db, chat, today)
    if message := messages.daily(db, chat):
        # Among a post's comments, a new message must reply to a recent one. The result came from a
        # private chat, so there is no such message.
        moves = is_first and not message.thread.comments
        messages.redraw(db, message.key, Resend.IF_STILL_THERE if moves else Resend.NO)


def note_result(db: Connection, chat: Chat, today: int) -> bool:
    """Save that the scoreboard has a result of today's. Says whether it is the first."""
    query = "UPDATE chats SET scored_on = :day WHERE id = :chat AND scored_on < :day"
    return bool(db.execute(query, {"chat": chat.key, "day": today}).rowcount)


def has_result(db: Connection, chat: Chat, day: int) -> bool:
    query = "SELECT 1 FROM chats WHERE id = ? AND scored_on = ?"
    return db.execute(query, (chat.key, day)).fetchone() is not None


def follow_blocks(db: Connection) -> None:
    """Hide those whom the owner has just blocked, and show those who have been let back in."""
    changed = db.execute(
        "UPDATE scoreboard_players SET is_blocked = NOT is_blocked WHERE is_blocked !="
        " (player_id IN (SELECT id FROM players WHERE user_id IN blocked)) RETURNING chat_key"
    )
    for (chat_key,) in set(changed):
        redraw(db, Chat(chat_key, 0))


def standings(db: Connection, chat: Chat, today: int) -> list[Standing]:
    """The standing of each listed person with stars this week or last, in order of joining."""
    monday = monday_of(today)
    rows = db.execute(
        f"SELECT max(iif(day = :today, stars, 0)), max(iif(day = :today, turns, '')),"  # noqa: S608
        f" sum(iif(day >= :monday, stars, 0)), sum(iif(day < :monday, stars, 0)), {players.COLUMNS}"
        " FROM scoreboard_players AS listed CROSS JOIN players ON players.id = listed.player_id"
        " CROSS JOIN orders ON orders.player_id = listed.player_id"
        " WHERE listed.chat_key = :chat AND day BETWEEN :since AND :today"
        " AND NOT is_blocked AND stars AND NOT is_late"
        " GROUP BY listed.player_id ORDER BY listed.id",
        {"chat": chat.key, "today": today, "monday": monday, "since": monday - WEEK_DAYS},
    )
    return [
        Standing(Player(*person), stars, orders.read_turns(turns), this_week, last_week)
        for stars, turns, this_week, last_week, *person in rows
    ]
