"""A tap on a lobby or a board."""

from bot.handlers import access, advice, guests
from bot.handlers.response import Response, refuse
from bot.handlers.room import Room
from bot.screens import prompts, toasts
from bot.screens.buttons import Act
from bot.screens.guests import ask_name
from rules.record import Change
from rules.table import actions
from rules.table.refusal import Refusal
from storage import games, messages, players
from storage.messages import Subject
from storage.players import Player

# Telegram keeps a tap for 150 s, so by then none can come from a board that became a result.
_TAPS_OUTLIVED = 180.0


def tap(room: Room, data: Act) -> Response:
    action, before = data.action, room.game
    if before is None or before.id != data.game:
        _tidy_stray(room, data)
        return refuse(room, Refusal.OLD_BUTTON)
    if isinstance(action, actions.LobbyAction) and not data.roll:
        sit_if_first(room)
    if _is_double_tap(room, data):
        return Response(room.t.text("Easy! Look at the new roll first 🙂"))
    outcome = _refusal(room, action) or room.act(action, quoted=data.roll)
    if data.roll > before.table.rolls and room.caller.button_is_there:
        room.bring_down()  # a roll that is yet to come: a backup was restored, so show the truth
    elif outcome is Refusal.OLD_BUTTON:
        _tidy_stray(room, data)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    words = toasts.done(action, outcome, room.view)
    if any(isinstance(event, Change) for event in outcome):  # the tap only brought them back
        return Response(words)
    match action:
        case actions.Hint():
            return advice.hint(room.view_aloud, room.t)
        case actions.AskName():
            return Response(words, send=[ask_name(room.person(), room.aloud)])
        case actions.Gather():
            # Each call is drawn when it goes out, so it names only those who still want it.
            for first in _to_call(room)[:: prompts.MENTIONS_THAT_NOTIFY]:
                messages.add(room.db, room.chat, data.game, Subject.CALL, first.id, rings=True)
        case actions.Remove(seat) if before.table.game is None:
            guests.forget_if_mistyped(room, before.roster[seat])
    return Response(words)


def sit_if_first(room: Room) -> None:
    """A lobby that was opened anonymously has no host, and seats whoever taps it first."""
    if room.game and room.game.table.game is None and room.game.table.host is None:
        room.act(actions.Join())


def _refusal(room: Room, action: actions.Action) -> Refusal | None:
    """For the reasons that the table does not know of."""
    if isinstance(action, actions.Remove):
        return access.may_remove(room)
    if isinstance(action, actions.Gather) and room.seat is not None and not _to_call(room):
        room.refresh()  # the button goes
        return Refusal.NOBODY_TO_CALL
    return None


def _to_call(room: Room) -> list[Player]:
    assert room.game
    return players.to_call(room.db, room.chat, list(filter(None, room.game.roster)), room.now)


def _is_double_tap(room: Room, data: Act) -> bool:
    """The second half of one lands on the redrawn board, and would play a roll unseen."""
    game = room.game
    if game is None or game.table.mover is None or data.roll != game.table.rolls:
        return False
    own_roll = room.seat == game.table.rolled_by == game.table.holder(game.table.mover)
    return own_roll and 0 <= room.now - game.active_at < room.setup.double_tap


def _tidy_stray(room: Room, data: Act) -> None:
    """A send whose reply was lost leaves a second board, which would keep its buttons for ever."""
    caller = room.caller
    if not data.roll or caller.tapped is None or caller.chat_id != room.chat.telegram_id:
        return
    ended = games.finished_at(room.db, room.chat, data.game)
    if room.has(data.game) or (ended is not None and room.now - ended > _TAPS_OUTLIVED):
        room.clear_buttons(data.game, caller.tapped)
