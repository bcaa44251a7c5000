"""What a person's timer does when it runs out. Time in which no tap could count is given back."""

from bot.handlers.room import Room
from bot.outages import Outages
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.state import Idle
from storage import blocked, timers
from storage.games import StoredGame

# A timer that goes off later than this has been held up, and the player may have been too.
_LATE = 10.0
# Longer than the pause between two failing polls, and shorter than the last third of any limit.
OUTAGE_OVER_AFTER = 15.0
# Without this bound, a day's limit would start again after every hiccup of the network.
_OUTAGE_FORGOTTEN_AFTER = 300.0


def would_skip(game: StoredGame) -> bool:
    return bool(game.table.options.time_limit and game.table.nudged)


def attend(room: Room, outages: Outages) -> None:
    game = room.due_game
    if game is None or game.timer is None or game.due_at is None or game.table.computer:
        return
    if not game.table.options.time_limit:
        if game.table.idle is Idle.NUDGE and game.timer.owed:  # the skip would be offered next
            timers.put_off(room.db, game.id, room.now + game.timer.owed)
        else:
            _act(room, game, actions.Wait())
    elif not would_skip(game):
        _act(room, game, actions.Remind())
    elif (calm := outages.seconds_since) < OUTAGE_OVER_AFTER:
        # One more reminder when it is over, and none while it could not be answered.
        timers.hold(room.db, game.id, room.now + OUTAGE_OVER_AFTER - calm)
    else:
        is_blocked = blocked.any_of(room.db, room.chat.telegram_id, room.chat.former_id)
        is_late = game.timer.is_held or room.now - game.due_at >= _LATE
        was_cut_off = is_blocked or calm < min(game.timer.seconds, _OUTAGE_FORGOTTEN_AFTER)
        _act(room, game, actions.Remind() if is_late or was_cut_off else actions.TimeUp())


def _act(room: Room, game: StoredGame, action: actions.IdleAction) -> None:
    if isinstance(room.act(action), Refusal):
        timers.stop(room.db, game.id)
