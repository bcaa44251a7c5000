"""What a timer does when it runs out. These are handlers, like those of commands and buttons."""

from bot.handlers.response import Response
from bot.handlers.room import Room
from bot.handlers.routes import Route
from rules.move import Move
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from storage import timers
from storage.games import StoredGame


def attend_to_idler(room: Room, heard_at: float) -> Response:
    """Deal with the player to move, if their timer had run out by the hearing at `heard_at`.

    With a time limit they are reminded, and then skipped. Without one, the others are offered a
    nudge, and then a skip.
    """
    game = room.due_game(heard_at)
    if game and not game.table.computer:
        action: actions.IdleAction = actions.Wait()
        if game.table.options.time_limit:
            action = actions.TimeUp() if game.table.nudged else actions.Remind()
        if isinstance(room.act(action), Refusal):
            timers.stop(room.db, game.id)
    return Response()


def move_for_computer(room: Room, choice: tuple[StoredGame, Move]) -> Response:
    """Play the solver's move.

    The game may have changed while the solver worked, so the move quotes its roll's number as a
    button does, and is refused if that roll is over.
    """
    seen, move = choice
    if room.has(seen.id):
        room.act(actions.Play(move), quoted=seen.table.rolls, actor=Actor(seen.table.mover))
    return Response()


def stall_computer(room: Room, seen: StoredGame) -> Response:
    """Have the board say that the solver has failed. The line goes when the next turn begins."""
    if room.game and room.game.table.computer and room.has(seen.id) and not room.game.is_stalled:
        timers.stall(room.db, seen.id)
        room.refresh()
    return Response()


ATTEND_TO_IDLER = Route(attend_to_idler, is_event=True)
MOVE_FOR_COMPUTER = Route(move_for_computer, is_event=True)
STALL_COMPUTER = Route(stall_computer, is_event=True)
