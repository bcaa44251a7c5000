"""What a person's timer does when it runs out."""

from bot.handlers.room import Room
from rules.table import actions
from rules.table.refusal import Refusal
from storage import timers


def attend(room: Room, heard_at: float) -> None:
    game = room.due_game(heard_at)
    if game is None or game.table.computer:
        return
    action: actions.IdleAction = actions.Wait()
    if game.table.options.time_limit:
        action = actions.TimeUp() if game.table.nudged else actions.Remind()
    if isinstance(room.act(action), Refusal):
        timers.stop(room.db, game.id)
