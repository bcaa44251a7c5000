"""Commands about the game that is on: find it, come and go."""

from bot.handlers.response import Response, refuse, show
from bot.handlers.room import Room
from bot.screens import prompts
from bot.screens.buttons import Close, GoOn, RemovePlayer
from rules.table import actions
from rules.table.refusal import Refusal

# After so many idle seconds anyone may replace a table.
LOBBY_ABANDONED = 10 * 60
GAME_ABANDONED = 24 * 3600


def is_abandoned(room: Room) -> bool:
    if room.game is None or (room.game.table.options.time_limit and room.game.timer):
        return False
    patience = GAME_ABANDONED if room.game.table.game else LOBBY_ABANDONED
    return room.now - room.game.active_at >= patience


def board(room: Room, _: str) -> Response:
    if room.game is None:
        return refuse(room, Refusal.NO_GAME)
    room.bring_down()
    elsewhere = room.game.thread_id != room.caller.thread_id
    return Response(room.t.text("The game is in another topic.") if elsewhere else "")


def join(room: Room, _: str) -> Response:
    return _come_or_go(room, actions.Join())


def leave(room: Room, _: str) -> Response:
    return _come_or_go(room, actions.Leave())


def ask_to_end(room: Room, _: str) -> Response:
    return show(prompts.really_end(room.view)) if room.game else refuse(room, Refusal.NO_GAME)


def go_on(room: Room, data: GoOn) -> Response:
    if not room.has(data.game):
        return refuse(room, Refusal.OLD_BUTTON)
    room.bring_down()
    words = room.t.text("The game goes on!")
    return Response(words, edit=prompts.notice(words))


def ask_whom_to_remove(room: Room, _: str) -> Response:
    if room.game is None:
        return refuse(room, Refusal.NO_GAME)
    return show(prompts.whom_to_remove(room.view, but=room.seat if room.caller.private else None))


def remove(room: Room, data: RemovePlayer) -> Response:
    if not room.has(data.game):
        return refuse(room, Refusal.OLD_BUTTON)
    names = room.view.names
    outcome = room.act(actions.Remove(data.seat, data.seating))
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    words = room.t.text("{name} is out of this game.", name=names[data.seat])
    return Response(words, edit=prompts.notice(words))


def close(room: Room, _: Close) -> Response:
    words = room.t.text("Done")
    return Response(words, edit=prompts.notice(f"👌 {words}"))


def _come_or_go(room: Room, action: actions.Join | actions.Leave) -> Response:
    t, game, seat = room.t, room.game, room.seat
    if game and room.caller.user_id is None:
        return Response(t.text("I can't tell who you are. Write as yourself, or tap a button."))
    name = None if seat is None else room.view.names[seat]
    outcome = room.act(action)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    if isinstance(action, actions.Join):
        return Response(t.text("{name} is in!", name=name or room.view.names[-1]))
    if room.view.table.game and not room.view.table.is_closed:
        words = t.text("{name} steps away, and keeps the tokens. To return: /join", name=name)
        guests = ", ".join(room.view.names[each] for each in room.view.table.party(seat or 0)[1:])
        too = "\n" + t.text("The guests go too: {names}", names=guests) if guests else ""
        return Response(words + too)
    return Response(t.text("{name} leaves the table.", name=name))
