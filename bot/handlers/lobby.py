"""Opening a lobby, in place of an old table if need be, and seating guests in it."""

from functools import partial

from bot.handlers.game import board, is_abandoned
from bot.handlers.response import Response, refuse, show
from bot.handlers.room import Room
from bot.screens import names, prompts, toasts
from bot.screens.buttons import EndGame, NewGame, Rematch, SeatGuest
from rules.table import actions, lobby
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from storage import games, players
from storage.games import StoredGame
from storage.players import Player

# A rematch that comes later than this begins the score of a new evening.
EVENING = 12 * 3600


def new_game(room: Room, _: str | NewGame) -> Response:
    game = room.game
    if game and game.table.game:
        return show(prompts.game_is_on(room.view))
    if game and not is_abandoned(room):
        # Two people who ask for a game at once want to play together.
        _sit(room)
        return board(room, "")
    room.act(actions.CallOff(), actor=Actor(admin=True))
    _open_lobby(room)
    return Response(room.t.text("Let's go!") if room.caller.tapped else "")


def end_game(room: Room, data: EndGame) -> Response:
    """The answer to /endgame, or to /newgame while a game is on."""
    if not room.has(data.game):
        return refuse(room, Refusal.OLD_BUTTON)
    actor = Actor(admin=True) if is_abandoned(room) else None
    if isinstance(outcome := room.act(actions.CallOff(), actor=actor), Refusal):
        return refuse(room, outcome)
    if data.replace:
        _open_lobby(room)
    words = room.t.text("The game is ended.")
    return Response(words, edit=prompts.notice(words))


def rematch(room: Room, data: Rematch) -> Response:
    t = room.t
    if games.finished_at(room.db, room.chat, data.game) is None:
        return refuse(room, Refusal.OLD_BUTTON)
    old = games.load(room.db, data.game)
    asker = old.seat_of(room.caller.user_id)
    if asker is None:
        return Response(t.text("The rematch is for the players. For a game of your own: /newgame"))
    if room.game and (room.game.table.game or not is_abandoned(room)):
        return Response(t.text("A new game is already open. To find it: /board"))
    room.act(actions.CallOff(), actor=Actor(admin=True))
    _open_rematch(room, old, asker)
    return Response(t.text("One more game!"))


def name_guest(room: Room, text: str) -> Response:
    """A message that is not a command: a guest's name, if its sender was asked for one."""
    t, seat, game = room.t, room.seat, room.game
    if game and room.caller.user_id is None:
        return Response(t.text("I can't tell who you are. Write as yourself, or tap a button."))
    if game is None or seat is None or not game.table.seats[seat].naming:
        lost = room.caller.private and game is None
        return Response(t.text("To play: /newgame. To learn: /tutorial") if lost else "")
    name = " ".join(text.split())
    if len(name) > names.LONGEST_GUEST or not names.tidy(name):
        words = t.text("A name takes 1 to {n} characters. Reply again.", n=names.LONGEST_GUEST)
        return Response(f"{prompts.GUEST_SIGN} {words}")
    owner = room.person()
    known = players.find_guest(room.db, room.chat, owner, name)
    if known and known in game.roster:
        words = t.text("That guest is already at the table. Reply with another name.")
        return Response(f"{prompts.GUEST_SIGN} {words}")
    guest = known or partial(players.add_guest, room.db, room.chat, owner, name)
    outcome = room.act(actions.AddGuest(), newcomer=guest)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    room.bring_down()  # the question and its answer have pushed the lobby up
    return Response()


def seat_guest(room: Room, data: SeatGuest) -> Response:
    if not room.has(data.game):
        return refuse(room, Refusal.OLD_BUTTON)
    guest = next((each for each in _own_guests(room) if each.id == data.player), None)
    if guest is None:
        return refuse(room, Refusal.NOT_YOUR_GUEST)
    if guest in room.view.roster:
        return refuse(room, Refusal.ALREADY_SO)
    outcome = room.act(actions.AddGuest(), newcomer=guest)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    return Response(toasts.done(actions.AddGuest(), outcome, room.view))


def _open_rematch(room: Room, old: StoredGame, asker: int) -> None:
    """For those who were there at the end, and the asker's party, unless they have been erased."""
    seats, party = old.table.seats, old.table.party(asker)
    back = [
        index
        for index, (seat, player) in enumerate(zip(seats, old.roster, strict=True))
        if (seat.is_present or index in party) and (player is None or player.name is not None)
    ]
    table = lobby.rematch(
        old.table, back, asker, room.chat.options, room.now - old.active_at < EVENING
    )
    room.open_lobby(table, tuple(old.roster[index] for index in back))


def _own_guests(room: Room) -> list[Player]:
    owner = room.known_person()
    return players.guests_of(room.db, room.chat, [owner]) if owner else []


def _open_lobby(room: Room) -> None:
    room.open_lobby()
    _sit(room)


def _sit(room: Room) -> None:
    if room.caller.user_id is not None:
        room.act(actions.Join())
