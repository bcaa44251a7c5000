"""The mover's taps. Bakes and toggles change the draft; a roll or a stop commits it."""

from dataclasses import replace

from rules.move import Move, Pizza
from rules.table import actions, turns
from rules.table.events import Event, Hinted
from rules.table.refusal import Refusal, Refused, require
from rules.table.seats import Actor
from rules.table.state import Draft, Table
from rules.turn import baking, fullest_stop


def act(table: Table, actor: Actor, action: actions.MoverAction, log: list[Event]) -> Table:
    mover = table.running.mover
    require(actor.seat == table.holder(mover), Refusal.NOT_YOUR_TURN)
    if isinstance(action, actions.Hint):
        return _hint(table, log)
    table = turns.awake(table)
    if table.seats[mover].skips_running:
        table = table.with_seat(mover, skips_running=0)
    made = _draft_or_move(table, action)
    if isinstance(made, Draft):
        return replace(table, draft=made)
    return turns.commit(table, made, actor.seat, log)


def _draft_or_move(table: Table, action: actions.MoverAction) -> Draft | Move:
    draft = table.draft
    match action:
        case actions.Bake(pizza):
            return _bake(table, pizza)
        case actions.Undo():
            require(draft.bakes, Refusal.NOTHING_TO_UNDO)
            return replace(draft, bakes=())
        case actions.Picker(open=wanted):
            require(draft.picker != wanted, Refusal.ALREADY_SO)
            return Draft(draft.bakes, picker=wanted)
        case actions.Toggle(face, place):
            require(0 <= place < table.drafted.keepable[face], Refusal.MISSING_DICE)
            return Draft(draft.bakes, draft.picks ^ {(face, place)}, picker=True)
        case actions.Keep(dice):
            return Move(draft.bakes, dice)
        case actions.Roll():
            return Move(draft.bakes, draft.picked)
        case actions.Stop() if draft.bakes and (
            stop := fullest_stop(table.running.turn, draft.bakes)
        ):
            return stop
        case actions.Play(move):
            return move
    raise Refused(Refusal.NOTHING_BAKED)


def _bake(table: Table, pizza: Pizza) -> Draft | Move:
    after = baking(table.drafted, pizza)
    bakes = (*table.draft.bakes, pizza)
    if after.is_over:  # the fifth pizza leaves nothing to decide
        return Move(bakes, stop=True)
    left = after.keepable
    picks = frozenset((face, place) for face, place in table.draft.picks if place < left[face])
    return Draft(bakes, picks, table.draft.picker)


def _hint(table: Table, log: list[Event]) -> Table:
    require(table.options.hints, Refusal.HINTS_OFF)
    if not table.hinted:
        log.append(Hinted(table.rolls, table.running.mover))
    return replace(table, hinted=True)
