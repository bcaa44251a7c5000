"""A tap on a lobby or a board."""

from bot.handlers import access, advice, guests
from bot.handlers.response import Response, refuse
from bot.handlers.room import Room
from bot.screens import prompts, toasts
from bot.screens.buttons import Act
from rules.record import Change
from rules.table import actions
from rules.table.drafting import only_ticks_differ
from rules.table.refusal import Refusal
from storage import messages, players
from storage.games import StoredGame
from storage.messages import Role
from storage.players import Player
from storage.questions import Objection, Subject


def tap(room: Room, data: Act) -> Response:
    action, before = data.action, room.game
    assert before, "late taps have been answered"
    if isinstance(action, actions.LobbyAction):
        sit_if_first(room)
    outcome = _refusal(room, action) or room.act(action)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    words = toasts.done(action, outcome, room.view)
    # The player had been away, and the tap has only brought them back to the game.
    if any(isinstance(event, Change) for event in outcome):
        return Response(words)
    match action:
        case actions.Hint():
            return advice.hint(room.chat_view, room.t)
        case actions.AskName():
            has_room = players.has_room_for_a_guest(room.db, room.chat, room.person())
            room.ask(Subject.NAME, objection=None if has_room else Objection.TOO_MANY)
        case actions.Gather():
            _invite(room, before)
        case actions.Toggle():
            return Response(words, only_ticks=only_ticks_differ(before.table, room.view.table))
        case actions.Remove(seat) if before.table.game is None:
            guests.forget_if_mistyped(room, before.roster[seat])
    return Response(words)


def sit_if_first(room: Room) -> None:
    """A lobby that was opened anonymously has no host, and seats whoever taps it first."""
    assert room.game, "late taps have been answered"
    if room.game.table.host is None:
        room.act(actions.Join())


def _refusal(room: Room, action: actions.Action) -> Refusal | None:
    """Refuse an action for a reason that the table cannot know, since it knows only seats."""
    if isinstance(action, actions.Remove):
        return access.may_remove(room)
    if isinstance(action, actions.Gather) and room.seat is not None and not _to_invite(room):
        room.refresh()  # the redrawn lobby has no button to invite with
        return Refusal.NOBODY_TO_INVITE
    return None


def _invite(room: Room, game: StoredGame) -> None:
    """Save the invitations. Each is drawn as it goes out, and omits anybody who has opted out."""
    for first in _to_invite(room)[:: prompts.MENTIONS_THAT_NOTIFY]:
        messages.add(
            room.db,
            room.chat,
            Role.INVITATION,
            game.thread,
            game_id=game.id,
            rings=True,
            first_invited=first.id,
        )


def _to_invite(room: Room) -> list[Player]:
    assert room.game
    return players.to_invite(room.db, room.chat, list(filter(None, room.game.roster)), room.now)
