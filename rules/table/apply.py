"""The one function by which a table is played. People, timers and computers all go through it."""

from dataclasses import replace
from typing import NamedTuple

from rules.move import Fault, IllegalMove
from rules.table import actions, attendance, drafting, idling, lobby, turns
from rules.table.actions import Action
from rules.table.events import Event
from rules.table.refusal import Refusal, Refused, require
from rules.table.seats import Actor, Status
from rules.table.state import Options, Table
from rules.table.turns import Roller

_FAULTS = {
    Fault.NOTHING_KEPT: Refusal.NOTHING_KEPT,
    Fault.EMPTY_HAND: Refusal.EMPTY_HAND,
    Fault.ALREADY_BAKED: Refusal.ALREADY_BAKED,
    Fault.MISSING_DICE: Refusal.MISSING_DICE,
}


class Outcome(NamedTuple):
    table: Table
    events: tuple[Event, ...]


def apply(
    table: Table, actor: Actor, action: Action, dice: Roller, *, quoted: int | None = None
) -> Outcome | Refusal:
    """Act, then roll if a roll is due. A button or a computer quotes the roll that it saw."""
    log: list[Event] = []
    try:
        require(not table.is_closed, Refusal.NO_GAME)
        if quoted is not None and quoted != table.rolls:
            action = _instead_of_late(table, actor.seat, action, quoted)
        after = turns.roll_on(_act(table, actor, action, log), dice, log)
    except Refused as refused:
        return refused.refusal
    except IllegalMove as illegal:
        # No button of ours leads to the other faults.
        return _FAULTS.get(illegal.fault, Refusal.OLD_BUTTON)
    if after.is_closed and isinstance(action, actions.Play) and idling.is_deserted(table):
        log.clear()  # the computer makes its last move when somebody is back to see it
        after = idling.pause(table, log)
    return Outcome(after, tuple(log))


def _instead_of_late(table: Table, seat: int | None, action: Action, quoted: int) -> Action:
    """Judge a tap that was made for another roll: first by who made it, and then by its age.

    Stepping away and coming back do not depend on the dice, so they still happen. Any other late
    tap is refused with what has happened since. A lobby's buttons quote roll 0.
    """
    require(table.game, Refusal.OLD_BUTTON)
    if seat is None:
        require(quoted, Refusal.STARTED_WITHOUT_YOU)
    elif isinstance(action, actions.Leave):
        require(quoted, Refusal.STARTED_WITH_YOU)
        return action
    elif _is_returning(table, seat, action):
        return actions.Join()
    require(quoted < table.rolls, Refusal.OLD_BUTTON)  # or a restore has taken the game back
    require(table.has_quorum, Refusal.WAITING)
    require(quoted, Refusal.STARTED_WITH_YOU)
    is_their_turn = seat == table.holder(table.running.mover)
    raise Refused(Refusal.ROLLED_SINCE if is_their_turn else Refusal.TURN_HAS_PASSED)


def _act(table: Table, actor: Actor, action: Action, log: list[Event]) -> Table:
    if isinstance(action, actions.AnyTimeAction):
        return _at_any_time(table, actor, action, log)
    if isinstance(action, actions.LobbyAction):
        require(table.game is None, Refusal.OLD_BUTTON)
        return lobby.act(table, actor, action, log)
    require(table.game is not None, Refusal.OLD_BUTTON)
    if actor.seat is not None and _is_returning(table, actor.seat, action):
        return attendance.join(table, actor, log)  # a tap on the board brings one back
    require(table.has_quorum, Refusal.WAITING)
    if isinstance(action, actions.IdleAction):
        return idling.act(table, actor, action, log)
    return drafting.act(table, actor, action, log)


def _is_returning(table: Table, seat: int, action: Action) -> bool:
    """A guest who is away comes back by a tap of the owner's that could mean nothing else."""
    if not table.seats[seat].is_present:
        return True
    party = table.party(seat)
    out_of_turn = table.mover not in party and not isinstance(action, actions.IdleAction)
    return out_of_turn and any(table.seats[each].status is Status.AWAY for each in party)


def _at_any_time(
    table: Table, actor: Actor, action: actions.AnyTimeAction, log: list[Event]
) -> Table:
    match action:
        case actions.Join():
            return attendance.join(table, actor, log)
        case actions.Leave():
            return attendance.leave(table, actor, log)
        case actions.Remove():
            return attendance.remove(table, actor, action, log)
        case actions.Configure(options):
            return _configure(table, options)
        case actions.CallOff():
            return replace(table, called_off=True, called_off_by=actor)


def _configure(table: Table, options: Options) -> Table:
    if table.game:
        options = replace(table.options, hints=options.hints, time_limit=options.time_limit)
    if options.time_limit != table.options.time_limit:
        table = turns.awake(table)  # the mover's time starts afresh
    return replace(table, options=options)
