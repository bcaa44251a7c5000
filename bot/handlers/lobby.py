"""Opening a table: a new one, one in place of an old, a rematch, or a game against a computer."""

from dataclasses import replace

from bot.handlers import late
from bot.handlers.access import is_abandoned, may_end
from bot.handlers.game import board
from bot.handlers.response import Response, refuse
from bot.handlers.room import Room
from bot.screens.buttons import EndGame, NewGame, NextLevel, OpenCard, PlayAlone, Rematch
from bot.screens.texts import closest
from rules.table import actions, lobby
from rules.table.refusal import Refusal
from rules.table.seats import Level, Status
from storage import blocked, games, players
from storage.games import StoredGame
from storage.questions import Subject


def new_game(room: Room, _: str | NewGame) -> Response:
    game, t = room.game, room.t
    if room.game_is_on:
        room.ask(Subject.NEW_GAME)
        return Response(t.text("A game is already on") if room.caller.tapped else "")
    if game and not is_abandoned(room):
        # Two people who ask for a game at once want to play together.
        if (refusal := _sit(room)) in (Refusal.REMOVED, Refusal.TABLE_FULL):
            return refuse(room, refusal)
        where = board(room, "")
        if where.words and room.seat is not None and not refusal:
            seated = t.text("{name} is in!", name=room.view.names[room.seat])
            return Response(f"{seated} {where.words}")
        return where
    room.act(actions.CallOff())
    _open_lobby(room)
    return Response(t.text("Let's go!") if room.caller.tapped else "")


def play_alone(room: Room, _: PlayAlone) -> Response:
    """Start a game against the computer that the player last met here, or else the easiest."""
    if room.game or not room.caller.private:
        return new_game(room, "")
    _open_lobby(room)
    room.act(actions.AddComputer())
    return _start_against(room, games.last_computer(room.db, room.chat) or Level.BEGINNER)


def open_card(room: Room, data: OpenCard) -> Response:
    """A card holds no game's id, so the first tap on it opens the table."""
    if room.game is None and (finished := games.last_finished_id(room.db, room.chat)):
        return late.how_it_ended(room, finished)
    if room.game is None:
        room.remember_chat()
        room.change_chat(replace(room.chat, language=closest(data.language)))
        room.open_lobby()
    if isinstance(outcome := room.act(actions.Join(), quoted=0), Refusal):
        return refuse(room, outcome)
    return Response(room.t.text("You're in!"))


def end_game(room: Room, data: EndGame) -> Response:
    """The answer to /endgame, or to /newgame while a game is on."""
    if refusal := may_end(room):
        return refuse(room, refusal)
    room.act(actions.CallOff())
    if data.replace:
        _open_lobby(room)
    return Response(room.t.text("The game is ended."), dismiss=True)


def rematch(room: Room, data: Rematch) -> Response:
    return _open_rematch(room, data.game) or Response(room.t.text("One more game!"))


def next_level(room: Room, data: NextLevel) -> Response:
    return _open_rematch(room, data.game) or _start_against(room, data.level)


def _start_against(room: Room, level: Level) -> Response:
    table = room.view.table
    for index, seat in enumerate(table.seats):
        if seat.level:
            room.act(actions.SetLevel(index, table.seating, level))
    if isinstance(outcome := room.act(actions.Start()), Refusal):
        return refuse(room, outcome)
    return Response(room.t.text("Let's go!"))


def _open_rematch(room: Room, game_id: int) -> Response | None:
    """Open a lobby for the same players, or else return the response that says why not."""
    if games.finished_at(room.db, room.chat, game_id) is None:
        return refuse(room, Refusal.OLD_BUTTON)
    old = games.load(room.db, game_id)
    asker = old.seat_of(room.caller.user_id)
    is_open = room.game and (room.game_is_on or not is_abandoned(room))
    if is_open and room.seat is not None:
        return _join_the_next(room)
    if asker is None or old.table.seats[asker].status is Status.REMOVED:
        return refuse(room, Refusal.DID_NOT_PLAY)
    if is_open:
        return _join_the_next(room)
    room.act(actions.CallOff())
    back = _coming_back(room, old, asker)
    caller = room.caller
    room.open_lobby(
        lobby.rematch(old.table, back, asker, room.chat.options),
        tuple(old.roster[index] for index in back),
        in_place=caller.thread.comments and caller.button_is_there,
    )
    return None


def _join_the_next(room: Room) -> Response:
    """Somebody else has been quicker to open the next game, so 🔁 counts as its lobby's 🙋."""
    outcome = room.act(actions.Join(), quoted=0)
    if isinstance(outcome, Refusal) and outcome is not Refusal.ALREADY_SEATED:
        return refuse(room, outcome)
    return Response(room.t.text("A new game is open, and you're in!"))


def _coming_back(room: Room, old: StoredGame, asker: int) -> list[int]:
    """The seats for a rematch: those who were there at the end, and the asker with their guests."""
    party = old.table.party(asker)

    def is_back(index: int) -> bool:
        status, player = old.table.seats[index].status, old.roster[index]
        if player and (player.name is None or blocked.any_of(room.db, player.user_id)):
            return False
        if index in party:
            return status is not Status.REMOVED
        has_left = player and players.has_left(room.db, room.chat, player)
        return status is Status.PRESENT and not has_left

    return [i for i in range(len(old.roster)) if is_back(i) and is_back(old.table.holder(i))]


def _open_lobby(room: Room) -> None:
    room.open_lobby()
    _sit(room)


def _sit(room: Room) -> Refusal | None:
    outcome = None if room.caller.user_id is None else room.act(actions.Join())
    return outcome if isinstance(outcome, Refusal) else None
