"""Who may change or end what other people are playing. `docs/playing.md` has the whole table.

Each function gives the refusal, or None. The table itself knows whose turn it is, and its host.
"""

from bot.handlers.room import Room
from rules.record import Change, Presence
from rules.table.events import TurnEnded
from rules.table.refusal import Refusal
from rules.table.seats import Status
from storage import blocked, events

# After so many idle seconds anyone may replace a table.
LOBBY_ABANDONED = 10 * 60
GAME_ABANDONED = 24 * 3600


def is_abandoned(room: Room) -> bool:
    game = room.game
    if game is None or (game.table.options.time_limit and game.timer):
        return False
    if game.table.game and not _players(room):
        return True
    patience = GAME_ABANDONED if game.table.game else LOBBY_ABANDONED
    return room.now - game.active_at >= patience


def players_only(room: Room) -> Refusal | None:
    """While a table is open, the chat's settings and menus belong to those at it."""
    if room.game is None or room.caller.admin or room.seat in _players(room):
        return None
    return Refusal.PLAYER_OR_ADMIN


def host_only(room: Room) -> Refusal | None:
    is_host = room.game is not None and room.seat is not None and room.seat == room.game.table.host
    return None if is_host or room.caller.admin else Refusal.HOST_OR_ADMIN


def may_end(room: Room) -> Refusal | None:
    """Anybody can take a seat, so once turns have been played it takes more than that."""
    if room.caller.admin or is_abandoned(room):
        return None
    if refusal := players_only(room):
        return refusal
    have_played = _have_had_a_turn(room) & _players(room)
    return Refusal.NO_TURN_YET if have_played and room.seat not in have_played else None


def _players(room: Room) -> set[int]:
    """The seats of the people who are playing, or are free to come back."""
    if room.game is None:
        return set()
    held = zip(room.game.table.seats, room.game.roster, strict=True)
    return {
        index
        for index, (seat, player) in enumerate(held)
        if player and seat.is_person and seat.status is not Status.REMOVED
        if not blocked.any_of(room.db, player.user_id)
    }


def _have_had_a_turn(room: Room) -> set[int]:
    """A guest's turn counts for their owner. A late joiner's skipped turn does not count."""
    if room.game is None:
        return set()
    log = events.of_game(room.db, room.game.id)
    late = {e.player for e in log if isinstance(e, Change) and e.what is Presence.JOINED}
    turns = (e for e in log if isinstance(e, TurnEnded) and not (e.skipped and e.seat in late))
    return {room.game.table.holder(turn.seat) for turn in turns}
