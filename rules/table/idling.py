"""What the others can do about a player who keeps the table waiting."""

from dataclasses import replace

from rules.table import actions, attendance, turns
from rules.table.events import Event
from rules.table.refusal import Refusal, require
from rules.table.seats import Actor, Status
from rules.table.state import Idle, Table

SKIPS_UNTIL_AWAY = 2


def keeps_others_waiting(table: Table) -> bool:
    """Whether a person is to move, and another is there who could nudge or skip them."""
    if table.mover is None or table.computer:
        return False
    holder = table.holder(table.mover)
    return any(s.is_person and s.is_present and i != holder for i, s in enumerate(table.seats))


def act(table: Table, actor: Actor, action: actions.IdleAction, log: list[Event]) -> Table:
    if isinstance(action, actions.Wait):
        require(keeps_others_waiting(table) and table.idle < Idle.SKIP, Refusal.NOT_IDLE)
        return replace(table, idle=Idle(table.idle + 1))
    mover = table.running.mover
    require(actor.seat is not None, Refusal.NOT_SEATED)
    require(actor.seat != table.holder(mover), Refusal.YOUR_OWN_TURN)
    if isinstance(action, actions.Nudge):
        require(table.idle >= Idle.NUDGE, Refusal.NOT_IDLE)
        require(not table.nudged, Refusal.ALREADY_NUDGED)
        return replace(table, nudged=True)
    require(table.idle is Idle.SKIP, Refusal.NOT_IDLE)
    skips = table.seats[mover].skips_running + 1
    table = turns.skip(table.with_seat(mover, skips_running=skips), actor.seat, log)
    if skips >= SKIPS_UNTIL_AWAY and not table.is_closed:
        table = attendance.send_off(table, mover, Status.AWAY, actor.seat, log)
    return table
