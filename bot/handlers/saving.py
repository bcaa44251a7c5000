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
from storage import games, messages, standings
from storage.chats import Chat
from storage.games import StoredGame, Timer
from storage.messages import Subject

log = logging.getLogger(__name__)

# Seconds until the others are offered more: a nudge, and then a skip.
PATIENCE = {Idle.NOTHING: 180.0, Idle.NUDGE: 60.0}
# These change nothing that is shown. A computer's turn is shown only when it is over.
_UNSEEN = (actions.Hint, actions.AskName, actions.Play)
# Anyone can do these, and they must not keep an abandoned game from being replaced.
_NO_SIGN_OF_LIFE = (actions.Wait, actions.Nudge, actions.Configure)


def save(
    db: Connection,
    chat: Chat,
    before: StoredGame,
    after: StoredGame,
    action: Action,
    events: Sequence[Event],
    now: float,
) -> tuple[StoredGame, Haste | None]:
    """Returns the game as saved, and how soon its messages want drawing, if at all."""
    alive = before.table.game is None or not isinstance(action, _NO_SIGN_OF_LIFE)
    game = replace(after, active_at=now) if alive else after
    games.save(db, before, game)
    event_log.append(db, game.id, (event for event in events if isinstance(event, Logged)))
    if game.table.is_closed:
        log.info("Game %d: %s", game.id, "called off" if game.table.called_off else "finished")
        if not game.table.called_off:
            standings.add_game(db, chat, game)
    return game, _update_messages(db, chat, before.table, game, action)


def _update_messages(
    db: Connection, chat: Chat, before: Table, game: StoredGame, action: Action
) -> Haste | None:
    table = game.table
    subject = _subject(table)
    if subject != _subject(before):
        messages.finalise(db, game.id)
        if subject:
            messages.add(db, chat, game.id, *subject)
    elif before.mover is None and table.mover is not None:
        messages.bring_down(db, game.id)  # play resumes, and only a new message notifies
    elif table == before or isinstance(action, _UNSEEN):
        return None
    else:
        messages.redraw(db, game.id)
    return Haste.WHEN_SPARE if _only_ticks_differ(before, table) else Haste.NOW


def _only_ticks_differ(before: Table, table: Table) -> bool:
    return before.draft.picker and table == replace(
        before, draft=replace(before.draft, picks=table.draft.picks)
    )


def _subject(table: Table) -> tuple[Subject, int] | None:
    """What the newest message should be about."""
    if table.called_off:
        return None
    if table.game is None:
        return Subject.LOBBY, 0
    return (Subject.ENDING, 0) if table.game.is_over else (Subject.TURN, table.game.turns)


def timer_after(before: StoredGame, table: Table, now: float, think: float) -> Timer | None:
    old = before.table
    if table.computer is not None:
        # It starts once the computer's board is shown, so that its turn can be seen.
        same_turn = old.computer is not None and old.running.turns == table.running.turns
        return before.timer if same_turn else Timer(think)
    if not keeps_others_waiting(table) or table.idle not in PATIENCE:
        return None
    stands_still = (old.rolls, old.draft, old.idle) == (table.rolls, table.draft, table.idle)
    seconds = PATIENCE[table.idle]
    return before.timer if stands_still and before.timer else Timer(seconds, now + seconds)
