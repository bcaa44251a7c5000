"""People and their guests: the only rows that hold a name."""

from collections.abc import Collection
from dataclasses import dataclass
from sqlite3 import Connection

from storage.chats import Chat, ChatId

COLUMNS = "players.id, players.user_id, players.name, players.owner_id"
_LATELY = 90 * 24 * 3600
_MOST_INVITED = 10
# The most guests that one person can add in one chat. Somebody who already has more keeps them.
MOST_GUESTS = 20


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    user_id: int | None  # None for a guest, and for somebody erased
    name: str | None  # None for somebody erased
    owner_id: int | None = None


def find(db: Connection, user_id: int) -> Player | None:
    return next(iter(_select(db, "WHERE user_id = ?", user_id)), None)


def person(db: Connection, user_id: int, name: str) -> Player:
    """This person's row, made if need be."""
    if known := find(db, user_id):
        return known
    row = db.execute("INSERT INTO players (user_id, name) VALUES (?, ?)", (user_id, name))
    return Player(row.lastrowid or 0, user_id, name)


def keep_name(db: Connection, user_id: int, name: str) -> bool:
    """Bring a known person's name up to date. Says whether it has changed."""
    query = "UPDATE players SET name = :name WHERE user_id = :user AND name != :name"
    return bool(db.execute(query, {"user": user_id, "name": name}).rowcount)


def regulars(db: Connection, chat: Chat) -> list[Player]:
    """Everybody whom the chat knows, in the order in which they came."""
    rest = "JOIN regulars ON player_id = players.id WHERE regulars.chat_key = ?"
    return _select(db, f"{rest} ORDER BY came_at, players.id", chat.key)


def guests_of(db: Connection, chat: Chat, owners: Collection[Player]) -> list[Player]:
    """Their guests in this chat. Those who have finished a game come first, and then the latest."""
    guests = _select(
        db,
        "JOIN regulars ON (regulars.chat_key, player_id) = (players.chat_key, players.id)"
        " WHERE players.chat_key = ? ORDER BY EXISTS (SELECT 1 FROM tallies"
        "  WHERE (tallies.chat_key, tallies.player_id) = (players.chat_key, players.id)) DESC,"
        " seen_at DESC, players.id",
        chat.key,
    )
    ids = {owner.id for owner in owners}
    return [guest for guest in guests if guest.owner_id in ids]


def has_room_for_a_guest(db: Connection, chat: Chat, owner: Player) -> bool:
    return len(guests_of(db, chat, [owner])) < MOST_GUESTS


def all_guests_of(db: Connection, owner: Player) -> list[Player]:
    return _select(db, "WHERE owner_id = ?", owner.id)


def has_played(db: Connection, chat: Chat, player: Player) -> bool:
    query = "SELECT 1 FROM tallies WHERE chat_key = ? AND player_id = ?"
    return db.execute(query, (chat.key, player.id)).fetchone() is not None


def rename(db: Connection, player: Player, name: str) -> None:
    db.execute("UPDATE players SET name = ? WHERE id = ?", (name, player.id))


def find_guest(db: Connection, chat: Chat, owner: Player, name: str) -> Player | None:
    """A guest is known by chat, owner and name, in any case."""
    known = guests_of(db, chat, [owner])
    return next((each for each in known if (each.name or "").casefold() == name.casefold()), None)


def add_guest(db: Connection, chat: Chat, owner: Player, name: str, now: float) -> Player:
    """Add a guest.

    The id comes from the clock, because buttons carry it. A plain counter would give the same ids
    again after a restore.
    """
    row = db.execute(
        "INSERT INTO players (id, name, owner_id, chat_key)"
        " SELECT max(max(id) + 1, ?), ?, ?, ? FROM players",
        (int(now * 1000), name, owner.id, chat.key),
    )
    return Player(row.lastrowid or 0, None, name, owner.id)


def note_regular(db: Connection, chat: Chat, player: Player, now: float) -> None:
    db.execute(
        "INSERT INTO regulars (chat_key, player_id, seen_at, came_at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (chat_key, player_id) DO UPDATE SET seen_at = excluded.seen_at",
        (chat.key, player.id, now, now),
    )


def note_departure(db: Connection, chat: Chat, player: Player) -> None:
    """Note that a player has left the chat. They count as gone until they next sit down."""
    query = "UPDATE regulars SET seen_at = 0 WHERE chat_key = ? AND player_id = ?"
    db.execute(query, (chat.key, player.id))


def has_left(db: Connection, chat: Chat, player: Player) -> bool:
    query = "SELECT 1 FROM regulars WHERE chat_key = ? AND player_id = ? AND seen_at = 0"
    return db.execute(query, (chat.key, player.id)).fetchone() is not None


def set_quiet(db: Connection, chat: Chat, person: Player, quiet: bool, now: float) -> None:
    """Opt a person out of this chat's invitations, or back in, even if they never sat down."""
    db.execute(
        "INSERT INTO regulars (chat_key, player_id, seen_at, quiet, came_at) VALUES (?, ?, 0, ?, ?)"
        " ON CONFLICT (chat_key, player_id) DO UPDATE SET quiet = excluded.quiet",
        (chat.key, person.id, quiet, now),
    )


def to_invite(db: Connection, chat: Chat, seated: Collection[Player], now: float) -> list[Player]:
    """The people who sat down here lately, have not opted out, and are not seated now."""
    recent = _select(
        db,
        "JOIN regulars ON player_id = players.id"
        " WHERE regulars.chat_key = ? AND seen_at >= ? AND NOT quiet AND user_id IS NOT NULL"
        " AND user_id NOT IN (SELECT telegram_id FROM blocked)"
        " ORDER BY seen_at DESC, players.id LIMIT ?",
        *(chat.key, now - _LATELY, _MOST_INVITED + len(seated)),
    )
    wanted = [person for person in recent if person not in seated][:_MOST_INVITED]
    return sorted(wanted, key=lambda person: person.id)


def chats_of(db: Connection, user_id: int) -> list[tuple[ChatId, int | None]]:
    """The Telegram ids, present and former, of the chats where somebody sat down, latest first."""
    return db.execute(
        "SELECT telegram_id, former_id FROM players"
        " JOIN regulars ON player_id = players.id JOIN chats ON chats.id = regulars.chat_key"
        " WHERE user_id = ? ORDER BY seen_at DESC",
        (user_id,),
    ).fetchall()


def _select(db: Connection, rest: str, *values: float) -> list[Player]:
    return [Player(*row) for row in db.execute(f"SELECT {COLUMNS} FROM players {rest}", values)]  # noqa: S608
