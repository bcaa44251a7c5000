"""Carry a table's game from roll to roll, and log what each one came to."""

from collections.abc import Callable
from dataclasses import replace

from rules.dice import Dice
from rules.game import Game
from rules.move import Move
from rules.record import End, Step
from rules.table.events import Cause, Event, Played, TurnEnded
from rules.table.state import Draft, Idle, Table
from rules.turn import Turn, baking, fullest_stop

# Given the roll's number and how many dice, says how they come up.
Roller = Callable[[int, int], Dice]


def roll_on(table: Table, dice: Roller, log: list[Event]) -> Table:
    """Roll until somebody has a choice to make. A bust passes the dice on by itself."""
    while table.mover is not None and not table.running.turn.rolled:
        game = table.running
        roll = dice(game.rolls, game.turn.hand)
        after = game.roll(roll)
        if after.turn.rolled:
            return replace(table, game=after)
        table = _close_roll(table, game.turn.roll(roll), Step(roll), after, None, log, End.BUST)
    return table


def commit(table: Table, move: Move, by: int | None, log: list[Event]) -> Table:
    game = table.running
    step = Step(game.turn.rolled, tuple(move.bake), move.keep)
    return _close_roll(table, game.turn, step, game.play(move), by, log, End.STOP)


def skip(table: Table, cause: Cause, by: int | None, log: list[Event]) -> Table:
    """End the turn for its player, as a stop if the roll allows one."""
    game = table.running
    stop = fullest_stop(game.turn)
    step = Step(game.turn.rolled, tuple(stop.bake) if stop else ())
    end = End.STOP if stop else End.SKIP
    return _close_roll(table, game.turn, step, game.skip(), by, log, end, cause)


def awake(table: Table) -> Table:
    """The player has done something, so nobody is kept waiting."""
    return replace(table, idle=Idle.NOTHING, nudged=False) if table.idle or table.nudged else table


def _close_roll(
    table: Table,
    turn: Turn,
    step: Step,
    after: Game,
    by: int | None,
    log: list[Event],
    end: End,
    cause: Cause | None = None,
) -> Table:
    """Log the step and clear the draft. `end` is how the turn ended, if it did."""
    before = table.running
    log.append(Played(before.turns, by, step))
    news = _news(table) if cause is Cause.LEFT else ()
    table = replace(awake(table), game=after, draft=Draft(), last_step=step)
    if after.turns == before.turns:
        return table
    ended = TurnEnded(
        turn=before.turns,
        seat=before.mover,
        end=end,
        tokens=after.scores[before.mover] - before.scores[before.mover],
        score=after.scores[before.mover],
        baked=baking(turn, *step.bake).baked,
        roll=step.roll,
        skipped=cause is not None,
        cause=cause,
    )
    log.append(ended)
    earlier = tuple(each for each in news if each.seat != ended.seat)
    return replace(table, last_step=None, last_turn=ended, earlier_turns=earlier)


def _news(table: Table) -> tuple[TurnEnded, ...]:
    """The results that the board shows until the mover has answered their first roll."""
    if table.last_turn is None or table.last_step:
        return ()
    return (*table.earlier_turns, table.last_turn)
