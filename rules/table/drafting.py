"""The mover's taps. Most are a whole move; those in the picker change its draft."""

from dataclasses import replace

from rules.dice import FACES, Dice
from rules.move import Move, Pizza
from rules.table import actions, turns
from rules.table.events import Event
from rules.table.refusal import Refusal, Refused, require
from rules.table.seats import Actor
from rules.table.state import Draft, Table
from rules.turn import baking, fullest_stop


def act(table: Table, actor: Actor, action: actions.MoverAction, log: list[Event]) -> Table:
    mover = table.running.mover
    require(actor.seat == table.holder(mover), Refusal.NOT_YOUR_TURN)
    if isinstance(action, actions.Hint):
        require(table.options.hints, Refusal.HINTS_OFF)
        return table
    if not table.options.time_limit:  # a limit runs from the roll, whatever is ticked meanwhile
        table = turns.awake(table)
    if table.seats[mover].skips_running:
        table = table.with_seat(mover, skips_running=0)
    if table.unattended and not table.computer:
        table = replace(table, unattended=False)
    made = _draft_or_move(table, action)
    if isinstance(made, Draft):
        return replace(table, draft=made)
    return turns.commit(table, made, actor.seat, log)


def only_ticks_differ(before: Table, after: Table) -> bool:
    """Whether nothing has happened but that dice were ticked or unticked in the open picker."""
    ticked = replace(before, draft=replace(before.draft, picks=after.draft.picks))
    return before.draft.picker and after == ticked


def _draft_or_move(table: Table, action: actions.MoverAction) -> Draft | Move:
    draft = table.draft
    match action:
        case actions.Play(move):
            return move
        case actions.Picker(open=True):
            require(not draft.picker, Refusal.ALREADY_SO)
            return replace(draft, picker=True)
        case actions.Picker(open=False):
            require(draft.picker, Refusal.ALREADY_SO)
            return Draft()
        case actions.Toggle(face, place):
            require(0 <= place < table.drafted.keepable[face], Refusal.MISSING_DICE)
            return Draft(draft.bakes, draft.picks ^ {(face, place)}, picker=True)
        case actions.Bake(pizza):
            return _bake(table, pizza)
        case actions.Unbake(pizza):
            require(pizza in draft.bakes, Refusal.NOTHING_TO_UNDO)
            return replace(draft, bakes=tuple(each for each in draft.bakes if each != pizza))
        case actions.Roll():
            return Move(draft.bakes, draft.picked)
        case actions.Stop() if stop := fullest_stop(table.running.turn, draft.bakes):
            return stop
    raise Refused(Refusal.NOTHING_BAKED)


def _bake(table: Table, pizza: Pizza) -> Draft | Move:
    after = baking(table.drafted, pizza)
    bakes = (*table.draft.bakes, pizza)
    if after.is_over:  # the fifth pizza leaves nothing to decide
        return Move(bakes, stop=True)
    # One die is as good as another of its face, so as many stay ticked as are left.
    ticked = Dice(tuple(map(min, table.draft.picked.counts, after.keepable.counts)))
    picks = frozenset((face, place) for face in FACES for place in range(ticked[face]))
    return Draft(bakes, picks, picker=True)
