"""How long a game's timer runs after an action."""

from rules.table import actions
from rules.table.actions import Action
from rules.table.idling import keeps_others_waiting
from rules.table.state import Idle, Table
from storage.games import StoredGame
from storage.timers import Timer

# Without a time limit, the seconds until the others are offered a nudge, and then a skip.
PATIENCE = {Idle.NOTHING: 180.0, Idle.NUDGE: 60.0}
REMINDER_AT = 2 / 3  # the share of the time limit after which the player is reminded


def timer_after(before: StoredGame, table: Table, action: Action, think: float) -> Timer | None:
    """The timer that was running, a new one, or None if the table waits for nobody.

    A new one starts only once its board has been shown. `think` is a computer's pause.
    """
    old, limit = before.table, table.options.time_limit
    if table.computer is not None:
        same_turn = old.computer is not None and old.running.turns == table.running.turns
        return before.timer if same_turn else Timer(think)
    if table.mover is None or table.idle is Idle.SKIP:
        return None
    same_roll = before.timer and (old.rolls, old.options.time_limit) == (table.rolls, limit)
    if limit:
        if isinstance(action, actions.Remind):
            return Timer(limit * (1 - REMINDER_AT))
        return before.timer if same_roll else Timer(limit * REMINDER_AT)
    if not keeps_others_waiting(table):
        return None
    if same_roll and (old.draft, old.idle) == (table.draft, table.idle):
        return before.timer
    return Timer(PATIENCE[table.idle])
