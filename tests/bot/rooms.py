"""Chats and games made straight in a database, for tests that need no Telegram."""

from bot.handlers.caller import Caller
from bot.handlers.room import Room, Setup
from rules import Dice
from rules.table import actions
from rules.table.state import Options, Table
from storage import timers

GROUP, SUPERGROUP = -1, -(10**12) - 1
ANNA, BORIS = Caller(GROUP, 1, "Anna"), Caller(GROUP, 2, "Boris")
BOARD = 100  # Telegram's id of the lobby or the board
NOW, THINK = 1.9e9, 2.0


def _one_pizza(seed, number, count):
    return Dice.parse("MMMMCSTP"[:count])


def room_of(db, caller=ANNA, allowed=()):
    return Room(db, caller, NOW, Setup(lambda: b"seed", _one_pizza, THINK, set(allowed)))


def deliver(room):
    """Save that the chat shows its lobby or board as it stands, which starts the game's timer."""
    room.db.execute("UPDATE messages SET message_id = ?, shown = wanted, resend = 0", (BOARD,))
    timers.start(room.db, room.game.id, room.now)
    return room_of(room.db, room.caller)


def open_lobby(db, host=ANNA, *others, **options):
    """Returns the host's room."""
    room_of(db, host).open_lobby(Table(Options(**options)))
    for caller in (host, *others):
        room_of(db, caller).act(actions.Join())
    return deliver(room_of(db, host))


def start_game(db, host=ANNA, *others, computers=0, **options):
    """Returns the room of the host, who is to move."""
    room = open_lobby(db, host, *others, **options)
    for action in [actions.AddComputer()] * computers + [actions.ChooseStarter(0, 0)]:
        room.act(action)
    room.act(actions.Start())
    assert room.game.table.mover == 0
    return deliver(room)
