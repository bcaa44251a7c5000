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
from storage import messages, players
from storage.chats import Kind
from storage.players import Player

_NEEDS_A_MESSAGE = actions.AskName | actions.Gather | actions.Nudge


def tap(room: Room, data: Act) -> Response:
    action, before = data.action, room.game
    if before is None or before.id != data.game:
        return refuse(room, Refusal.OLD_BUTTON)
    if isinstance(action, actions.LobbyAction) and not data.roll:
        sit_if_first(room)
    outcome = _refusal(room, action) or room.act(action, quoted=data.roll)
    if data.roll > before.table.rolls and room.caller.button_is_there:
        room.bring_down()  # a roll that is yet to come: a backup was restored, so show the truth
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
                messages.add_call(room.db, room.chat, data.game, first.id)
        case actions.Remove(seat) if before.table.game is None:
            guests.forget_if_mistyped(room, before.roster[seat])
    return Response(words)


def sit_if_first(room: Room) -> None:
    """A lobby that was opened anonymously has no host, and seats whoever taps it first."""
    if room.game and room.game.table.game is None and room.game.table.host is None:
        room.act(actions.Join())


def _refusal(room: Room, action: actions.Action) -> Refusal | None:
    """For the reasons that the table does not know of."""
    if room.chat.kind is Kind.INLINE and isinstance(action, _NEEDS_A_MESSAGE):
        return Refusal.OLD_BUTTON
    if isinstance(action, actions.Remove):
        return access.may_remove(room)
    if isinstance(action, actions.Gather) and room.seat is not None and not _to_call(room):
        room.refresh()  # the button goes
        return Refusal.NOBODY_TO_CALL
    return None


def _to_call(room: Room) -> list[Player]:
    assert room.game
    return players.to_call(room.db, room.chat, list(filter(None, room.game.roster)), room.now)
