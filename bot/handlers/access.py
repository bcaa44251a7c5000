"""Who may change or end what other people are playing. `docs/playing.md` has the whole table.

Each function gives the refusal, or None. The table itself knows whose turn it is, and its host.
"""

from bot.handlers.room import Room
from rules.record import Change, Presence
from rules.table.events import TurnEnded
from rules.table.refusal import Refusal
from rules.table.seats import Status
from storage import blocked, events, players

# After so many idle seconds anyone may replace a table.
LOBBY_ABANDONED = 10 * 60
GAME_ABANDONED = 24 * 3600


def is_abandoned(room: Room) -> bool:
    game = room.game
    assert game, "there is a table to judge"
    if game.table.options.time_limit and game.timer:
        return False
    if game.table.game and not _players(room):
        return True
    patience = GAME_ABANDONED if game.table.game else LOBBY_ABANDONED
    return room.now - game.active_at >= patience


def players_only(room: Room) -> Refusal | None:
    """While a table is open, the chat's settings and menus belong to those at it."""
    seated = _players(room)
    is_free = room.caller.admin or not seated or room.seat in seated
    return None if is_free else Refusal.PLAYER_OR_ADMIN


def host_only(room: Room) -> Refusal | None:
    assert room.game, "there is a table to have a host"
    is_host = room.seat is not None and room.seat == room.game.table.host
    return None if is_host or room.caller.admin else Refusal.HOST_OR_ADMIN


def may_end(room: Room) -> Refusal | None:
    """Whether the caller may end the game.

    Anybody can take a seat, so a seat alone is not enough. Once turns have been played, the right
    belongs to the players who have had one, for as long as any of them is still there.
    """
    if room.caller.admin or is_abandoned(room):
        return None
    if refusal := players_only(room):
        return refusal
    have_played, newcomers = _turns_taken(room)
    seated = _players(room)
    have_a_say = have_played & seated or seated - newcomers
    is_outranked = have_played and have_a_say and room.seat not in have_a_say
    return Refusal.NO_TURN_YET if is_outranked else None


def may_remove(room: Room) -> Refusal | None:
    """Whether the caller may remove a player, as far as the table cannot tell.

    Somebody who joins a deserted game becomes its host, so being the host is not enough. A late
    joiner must have had a turn, unless all the other players are such late joiners too.
    """
    _, newcomers = _turns_taken(room)
    if room.caller.admin or room.seat not in newcomers or not _players(room) - newcomers:
        return None
    return host_only(room) or Refusal.NO_TURN_YET


def _players(room: Room) -> set[int]:
    """The seats of the people who are playing, or are free to come back."""
    if room.game is None:
        return set()
    held = zip(room.game.table.seats, room.game.roster, strict=True)
    return {
        index
        for index, (seat, player) in enumerate(held)
        if player and player.user_id and seat.status is not Status.REMOVED
        if not blocked.any_of(room.db, player.user_id)
        if seat.is_present or not players.has_left(room.db, room.chat, player)
    }


def _turns_taken(room: Room) -> tuple[set[int], set[int]]:
    """The seats that have had a turn, and the late joiners who have not.

    A guest's turn counts for their owner. A late joiner's skipped turn does not count.
    """
    if room.game is None:
        return set(), set()
    log = events.of_game(room.db, room.game.id)
    late = {e.player for e in log if isinstance(e, Change) and e.what is Presence.JOINED}
    turns = (e for e in log if isinstance(e, TurnEnded) and not (e.skipped and e.seat in late))
    have_played = {room.game.table.holder(turn.seat) for turn in turns}
    return have_played, late - have_played
