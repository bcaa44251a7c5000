"""Opening a lobby, in place of an old table if need be, or for a rematch."""

from bot.handlers.access import is_abandoned, may_end
from bot.handlers.game import board
from bot.handlers.response import Response, refuse, settle
from bot.handlers.room import Room
from bot.screens import prompts
from bot.screens.buttons import EndGame, NewGame, Rematch
from rules.table import actions, lobby
from rules.table.refusal import Refusal
from rules.table.seats import Status
from storage import blocked, evenings, games, players
from storage.games import StoredGame


def new_game(room: Room, _: str | NewGame) -> Response:
    game = room.game
    if game and game.table.game:
        question = prompts.game_is_on(room.view_aloud, room.caller.user_id or 0)
        return Response(room.t.text("A game is already on"), send=[question])
    if game and not is_abandoned(room):
        # Two people who ask for a game at once want to play together.
        if (refusal := _sit(room)) in (Refusal.REMOVED, Refusal.TABLE_FULL):
            return refuse(room, refusal)
        return board(room, "")
    room.act(actions.CallOff())
    _open_lobby(room)
    return Response(room.t.text("Let's go!") if room.caller.tapped else "")


def end_game(room: Room, data: EndGame) -> Response:
    """The answer to /endgame, or to /newgame while a game is on."""
    if not room.has(data.game):
        return refuse(room, Refusal.OLD_BUTTON)
    if refusal := may_end(room):
        return refuse(room, refusal)
    room.act(actions.CallOff())
    if data.replace:
        _open_lobby(room)
    return settle(room, lambda t: t.text("The game is ended."))


def rematch(room: Room, data: Rematch) -> Response:
    t = room.t
    if games.finished_at(room.db, room.chat, data.game) is None:
        return refuse(room, Refusal.OLD_BUTTON)
    old = games.load(room.db, data.game)
    asker = old.seat_of(room.caller.user_id)
    if asker is None or old.table.seats[asker].status is Status.REMOVED:
        return Response(t.text("The rematch is for the players. For a game of your own: /newgame"))
    if room.game and (room.game.table.game or not is_abandoned(room)):
        return Response(t.text("A new game is already open. To find it: /board"))
    room.act(actions.CallOff())
    _open_rematch(room, old, asker)
    return Response(t.text("One more game!"))


def _open_rematch(room: Room, old: StoredGame, asker: int) -> None:
    """For those who were there at the end, and the asker's party."""
    party = old.table.party(asker)

    def is_back(index: int) -> bool:
        status, player = old.table.seats[index].status, old.roster[index]
        if player and (player.name is None or blocked.any_of(room.db, player.user_id)):
            return False
        if index in party:
            return status is not Status.REMOVED
        has_left = player and players.has_left(room.db, room.chat, player)
        return status is Status.PRESENT and not has_left

    back = [i for i in range(len(old.roster)) if is_back(i) and is_back(old.table.holder(i))]
    same_evening = evenings.goes_on(room.db, room.chat, room.now)
    table = lobby.rematch(old.table, back, asker, room.chat.options, same_evening)
    room.open_lobby(table, tuple(old.roster[index] for index in back))


def _open_lobby(room: Room) -> None:
    room.open_lobby()
    _sit(room)


def _sit(room: Room) -> Refusal | None:
    outcome = None if room.caller.user_id is None else room.act(actions.Join())
    return outcome if isinstance(outcome, Refusal) else None
