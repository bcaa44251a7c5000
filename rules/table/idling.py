"""What the others, or a time limit, can do about a player who keeps the table waiting."""

from dataclasses import replace

from rules.table import actions, attendance, turns
from rules.table.events import Cause, Event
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


def is_deserted(table: Table) -> bool:
    """Whether a computer is playing on, after the time limit has skipped everybody else."""
    others = (seat for seat in table.seats if seat.is_present and not seat.level)
    return bool(table.computer and table.unattended) and all(s.skips_running for s in others)


def pause(table: Table, log: list[Event]) -> Table:
    """Mark everybody away, so that the game waits for them."""
    for index, seat in enumerate(table.seats):
        if seat.is_person:
            table = attendance.send_off(table, index, Status.AWAY, None, log)
    return table


def act(table: Table, actor: Actor, action: actions.IdleAction, log: list[Event]) -> Table:
    match action:
        case actions.Wait():
            require(keeps_others_waiting(table) and table.idle < Idle.SKIP, Refusal.NOT_IDLE)
            return replace(table, idle=Idle(table.idle + 1))
        case actions.Remind():
            return replace(table, nudged=True)
        case actions.TimeUp():
            return _time_up(table, log)
    require(actor.seat is not None, Refusal.NOT_SEATED)
    require(actor.seat != table.holder(table.running.mover), Refusal.YOUR_OWN_TURN)
    if isinstance(action, actions.Nudge):
        require(table.idle >= Idle.NUDGE, Refusal.NOT_IDLE)
        require(not table.nudged, Refusal.ALREADY_NUDGED)
        return replace(table, nudged=True)
    require(table.idle is Idle.SKIP, Refusal.NOT_IDLE)
    return _skip(table, actor.seat, log)


def _time_up(table: Table, log: list[Event]) -> Table:
    """The timer never ends a game that nobody seems to be playing. That skip is left to people."""
    events: list[Event] = []
    skipped = _skip(table, None, events)
    if skipped.is_closed and table.unattended:
        return replace(table, idle=Idle.SKIP)
    log += events
    return replace(skipped, unattended=True)


def _skip(table: Table, by: int | None, log: list[Event]) -> Table:
    mover = table.running.mover
    skips = table.seats[mover].skips_running + 1
    cause = Cause.TIME if by is None else Cause.OTHERS
    table = turns.skip(table.with_seat(mover, skips_running=skips), cause, by, log)
    if skips >= SKIPS_UNTIL_AWAY and not table.is_closed:
        table = attendance.send_off(table, mover, Status.AWAY, by, log)
    return table
