"""All that is saved with an accepted action: the table, its log, its messages and its timer."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from sqlite3 import Connection

from bot.screens.results import is_dramatic
from rules.game import MAX_PLAYERS
from rules.table import actions
from rules.table.actions import Action
from rules.table.events import Event, Logged
from rules.table.seats import Status
from rules.table.state import Idle, Table
from storage import events as event_log
from storage import games, messages, questions, standings, status
from storage.chats import Chat, Kind
from storage.games import StoredGame
from storage.messages import Resend
from storage.questions import Subject

log = logging.getLogger(__name__)

# After a turn of this many seconds the next player may have looked away, so their board comes with
# a notification.
LONG_TURN = 120.0
# These actions can happen while nobody is playing, so they do not keep a game from counting as
# abandoned.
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
) -> StoredGame:
    """Save `game`, which `action` has made of `before`, and mark its message to be redrawn.

    Returns the game as it was saved.
    """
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
    if table.seats != before.table.seats or isinstance(action, actions.Start):
        questions.withdraw(db, _lapsed(db, before.table, game))
    if table.is_closed:
        log.info("Game %d: %s", game.id, "called off" if table.called_off else "finished")
        messages.close(db, game.id)
        if table.called_off and table.game:
            status.note_call_off(db, now)
        # Standings are kept only in a chat where somebody can ask for /top.
        elif not table.called_off and chat.can.hear_commands:
            standings.add_game(db, chat, game)
    if not _shows(before.table, table, action):
        return game
    is_reminder = table.nudged > before.table.nudged
    ended = table.last_turn
    messages.redraw(
        db,
        game.message_key,
        _resend(chat, game, before.table, handed_on=handed_on, is_reminder=is_reminder),
        rings=is_reminder or (handed_on and now - before.handed_at > LONG_TURN),
        interlude=ended is not None and ended != before.table.last_turn and is_dramatic(ended),
    )
    return game


def _shows(before: Table, table: Table, action: Action) -> bool:
    """Whether the message is to show the change. A computer's turn is shown only at its end."""
    if table.computer and isinstance(action, actions.Play):
        return table.running.turns != before.running.turns
    return table != before


def _resend(
    chat: Chat, game: StoredGame, before: Table, *, handed_on: bool, is_reminder: bool
) -> Resend:
    """Whether the board should be sent anew instead of edited.

    Only a new message appears at the end of the chat, and notifies the player whom it mentions.
    """
    table = game.table
    if not chat.can.take_new_messages or game.thread.comments:
        return Resend.NO
    if is_reminder or (before.idle, table.idle) == (Idle.NOTHING, Idle.NUDGE):
        return Resend.SURELY
    if table.is_closed or (handed_on and chat.kind is Kind.GROUP):
        return Resend.IF_ALLOWED
    return Resend.NO


def _lapsed(db: Connection, before: Table, game: StoredGame) -> Iterator[int]:
    """The keys of the game's questions that no longer apply, now that its seats have changed."""
    table = game.table
    seats_guests = table.game is None and len(table.seats) < MAX_PLAYERS
    for key, question in questions.of_game(db, game.id).items():
        is_seated = game.seat_of(question.asker) is not None
        if question.subject is Subject.NAME and not (seats_guests and is_seated):
            yield key
        if question.subject.lists_players and _gone(before) != _gone(table):
            yield key


def _gone(table: Table) -> int:
    """How many players have left the table for good."""
    return table.seating + sum(seat.status is Status.REMOVED for seat in table.seats)


def _persons_turn(table: Table) -> int | None:
    """The number of the turn, while a person is to move."""
    return None if table.mover is None or table.computer else table.running.turns
