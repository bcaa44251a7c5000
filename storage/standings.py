"""Results, their monthly sums, and badges. Games with a computer in them count apart."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import takewhile
from sqlite3 import Connection

from rules.table import results
from rules.table.results import HOT_STREAK, Badge
from storage import events, players
from storage.chats import Chat
from storage.games import StoredGame
from storage.players import Player

# The end of an INSERT that adds to a month's sums.
ADD_TO_TALLY = (
    " ON CONFLICT (chat_key, player_id, with_computers, month) DO UPDATE SET"
    " games = games + excluded.games, wins = wins + excluded.wins,"
    " best_turn = max(best_turn, excluded.best_turn), busts = busts + excluded.busts"
)


@dataclass(frozen=True, slots=True)
class Rank:
    player: Player
    wins: int
    games: int


@dataclass(frozen=True, slots=True)
class Stats:
    games: int
    wins: int
    best_turn: int
    busts: int
    streak: int


def month_of(moment: float) -> int:
    date = datetime.fromtimestamp(moment, UTC)
    return date.year * 100 + date.month


def add_game(db: Connection, chat: Chat, game: StoredGame) -> None:
    """Count a game that has just finished."""
    with_computers = any(seat.level for seat in game.table.seats)
    by_seat = results.by_seat(game.table, events.of_game(db, game.id))
    for player, result in zip(game.roster, by_seat, strict=True):
        if player is None or player.name is None:
            continue
        who = (chat.key, player.id, with_computers)
        figures = (result.won, result.best_turn, result.busts)
        db.execute(
            "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (*who, game.id, result.tokens, *figures),
        )
        db.execute(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, 1, ?, ?, ?)" + ADD_TO_TALLY,  # noqa: S608
            (*who, month_of(game.active_at), *figures),
        )
        hot = {Badge.HAT_TRICK} if _streak(db, *who) >= HOT_STREAK else set()
        db.executemany(
            "INSERT OR IGNORE INTO badges VALUES (?, ?, ?, ?)",
            [(chat.key, player.id, badge, game.id) for badge in result.badges | hot],
        )


def top(
    db: Connection, chat: Chat, most: int, *, with_computers: bool, month: int = 0
) -> list[Rank]:
    """The best players, by most wins and then by fewest games. Month 0 is all time."""
    rows = db.execute(
        f"SELECT wins, games, {players.COLUMNS} FROM"  # noqa: S608
        " (SELECT player_id, sum(wins) AS wins, sum(games) AS games FROM tallies"
        "  WHERE chat_key = ? AND with_computers = ? AND ? IN (0, month) GROUP BY player_id)"
        " JOIN players ON id = player_id ORDER BY wins DESC, games, id LIMIT ?",
        (chat.key, with_computers, month, most),
    )
    return [Rank(Player(*player), wins, games) for wins, games, *player in rows]


def stats(db: Connection, chat: Chat, player: Player, *, with_computers: bool) -> Stats | None:
    who = (chat.key, player.id, with_computers)
    games, wins, best_turn, busts = db.execute(
        "SELECT sum(games), sum(wins), max(best_turn), sum(busts) FROM tallies"
        " WHERE chat_key = ? AND player_id = ? AND with_computers = ?",
        who,
    ).fetchone()
    return Stats(games, wins, best_turn, busts, _streak(db, *who)) if games else None


def badges(db: Connection, chat: Chat, player: Player, *, earned_in: int = 0) -> list[Badge]:
    """All of a player's badges, or only those first earned in the game `earned_in`."""
    rows = db.execute(
        "SELECT badge FROM badges WHERE chat_key = ? AND player_id = ? AND ? IN (0, game_id)",
        (chat.key, player.id, earned_in),
    )
    held = {badge for (badge,) in rows}
    return [badge for badge in Badge if badge in held]


def _streak(db: Connection, chat_key: int, player_id: int, with_computers: bool) -> int:
    latest_first = db.execute(
        "SELECT won FROM results WHERE chat_key = ? AND player_id = ? AND with_computers = ?"
        " ORDER BY game_id DESC",
        (chat_key, player_id, with_computers),
    )
    streak = sum(1 for _ in takewhile(lambda row: row[0], latest_first))
    latest_first.close()
    return streak
