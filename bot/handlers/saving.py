"""All that is saved with an accepted action: the table, its log, its messages and its timer."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from sqlite3 import Connection

from bot.delivery.pace import Haste
from rules.table import actions
from rules.table.actions import Action
from rules.table.events import Event, Logged
from rules.table.idling import keeps_others_waiting
from rules.table.state import Idle, Table
from storage import events as event_log
from storage import games, messages, standings, status
from storage.chats import Chat
from storage.games import StoredGame
from storage.messages import Subject
from storage.timers import Timer

log = logging.getLogger(__name__)

# Seconds until the others are offered more: a nudge, and then a skip.
PATIENCE = {Idle.NOTHING: 180.0, Idle.NUDGE: 60.0}
REMINDER_AT = 2 / 3  # of the time limit
# After a turn of so many seconds, the next player may have looked away.
LONG_TURN = 120.0
# Nobody need be playing for these to happen, so they do not keep a game from being replaced.
_NO_SIGN_OF_LIFE = (
    actions.Wait | actions.Remind | actions.TimeUp | actions.Nudge | actions.Configure
)


def save(
    db: Connection,
    chat: Chat,
    before: StoredGame,
    game: StoredGame,
    action: Action,
    events: Sequence[Event],
    now: float,
) -> tuple[StoredGame, Haste | None]:
    """Returns the game as saved, and how soon its messages want drawing, if at all."""
    table = game.table
    alive = before.table.game is None or not isinstance(action, _NO_SIGN_OF_LIFE)
    handed_on = _persons_turn(table) not in {None, _persons_turn(before.table)}
    game = replace(
        game,
        active_at=now if alive else before.active_at,
        handed_at=now if handed_on else before.handed_at,
    )
    games.save(db, before, game)
    event_log.append(db, game.id, (event for event in events if isinstance(event, Logged)))
    if table.is_closed:
        log.info("Game %d: %s", game.id, "called off" if table.called_off else "finished")
        if not table.called_off:
            standings.add_game(db, chat, game)
        elif table.game:
            status.note_call_off(db, now)
    rings = handed_on and now - before.handed_at > LONG_TURN
    return game, _update_messages(db, chat, before.table, game, action, rings)


def timer_after(
    before: StoredGame, table: Table, action: Action, now: float, think: float
) -> Timer | None:
    """A computer's timer and a time limit start only once the board has been shown."""
    old, limit = before.table, table.options.time_limit
    if table.computer is not None:
        same_turn = old.computer is not None and old.running.turns == table.running.turns
        return before.timer if same_turn else Timer(think)
    if table.mover is None or table.idle is Idle.SKIP:
        return None
    same_roll = before.timer and old.rolls == table.rolls
    if limit and before.timer and isinstance(action, actions.Remind):
        return Timer(min(limit, limit * (1 - REMINDER_AT) + before.timer.owed))
    if limit:
        return before.timer if same_roll else Timer(limit * REMINDER_AT)
    if not keeps_others_waiting(table):
        return None
    if same_roll and (old.draft, old.idle) == (table.draft, table.idle):
        return before.timer
    return Timer(PATIENCE[table.idle], now + PATIENCE[table.idle])


def _update_messages(
    db: Connection, chat: Chat, before: Table, game: StoredGame, action: Action, rings: bool
) -> Haste | None:
    table = game.table
    subject = _subject(table)
    if subject != _subject(before):
        messages.finalise(db, game.id)
        if subject:
            messages.add(db, chat, game.id, *subject, rings=rings)
    elif table.nudged > before.nudged or isinstance(action, actions.Remind):
        messages.bring_down(db, game.id, rings=True)  # only a new message notifies
    elif before.mover is None and table.mover is not None:
        messages.bring_down(db, game.id, rings=rings)
    elif table.computer and isinstance(action, actions.Play):
        return None  # a computer's turn is shown only when it is over
    elif table.rolls == before.rolls and _as_shown(table) == _as_shown(before):
        return None
    else:
        messages.redraw(db, game.id)
    return Haste.WHEN_SPARE if _only_ticks_differ(before, table) else Haste.NOW


def _as_shown(table: Table) -> Table:
    """Without what no screen shows."""
    seats = tuple(replace(seat, naming=0) for seat in table.seats)
    return replace(table, seats=seats, hinted=False, rolled_by=None)


def _only_ticks_differ(before: Table, table: Table) -> bool:
    return before.draft.picker and table == replace(
        before, draft=replace(before.draft, picks=table.draft.picks)
    )


def _persons_turn(table: Table) -> int | None:
    """The number of the turn, while a person is to move."""
    return None if table.mover is None or table.computer else table.running.turns


def _subject(table: Table) -> tuple[Subject, int] | None:
    """What the newest message should be about."""
    if table.called_off:
        return None
    if table.game is None:
        return Subject.LOBBY, 0
    return (Subject.ENDING, 0) if table.game.is_over else (Subject.TURN, table.game.turns)
