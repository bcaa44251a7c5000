"""Commands about the game that is on: find it, come and go."""

from bot.handlers import access
from bot.handlers.response import Response, refuse, who_are_you
from bot.handlers.room import Room
from bot.screens import links, prompts
from bot.screens.buttons import Close, GoOn, RemoveNobody, RemovePlayer, SitDown
from rules.table import actions
from rules.table.refusal import Refusal
from rules.table.removal import consequences
from storage.questions import Subject


def board(room: Room, _: str) -> Response:
    if room.game is None:
        return refuse(room, Refusal.NO_GAME)
    room.bring_down()
    here, there = room.caller.thread, room.game.thread
    if here == there:
        return Response()
    link = links.to_message(room.chat.telegram_id, there.reply_to or there.id or here.reply_to)
    return Response(room.t.text("The game is elsewhere in this chat: {link}", link=link))


def join(room: Room, _: str) -> Response:
    return _come_or_go(room, actions.Join())


def leave(room: Room, _: str) -> Response:
    return _come_or_go(room, actions.Leave())


def ask_to_end(room: Room, _: str) -> Response:
    if room.game is None:
        return refuse(room, Refusal.NO_GAME)
    room.ask(Subject.END)
    return Response()


def go_on(room: Room, data: GoOn) -> Response:
    if data.asker != room.caller.user_id and (refusal := access.players_only(room)):
        return refuse(room, refusal)
    return _back_to_the_board(room, room.t.text("The game goes on!"))


def sit_down(room: Room, _: SitDown) -> Response:
    """Join the game, from the question that /newgame asks while a game is on."""
    if isinstance(outcome := room.act(actions.Join()), Refusal):
        return refuse(room, outcome)
    return _back_to_the_board(room, room.t.text("You're in!"))


def ask_whom_to_remove(room: Room, _: str) -> Response:
    if room.game is None:
        return refuse(room, Refusal.NO_GAME)
    room.ask(Subject.REMOVE)
    return Response()


def remove(room: Room, data: RemovePlayer) -> Response:
    if refusal := access.may_remove(room):
        return refuse(room, refusal)
    names = room.chat_view.names
    consequence = consequences(room.view.table).get(data.seat)
    if consequence and consequence.code != data.consequence:
        if refusal := access.host_only(room):
            return refuse(room, refusal)
        words = room.t.text(
            "The game has moved on, so nobody is removed yet. Read the question again."
        )
        question = prompts.whom_to_remove(room.chat_view, room.caller.asker)
        return Response(words, alert=True, edit=question)
    outcome = room.act(actions.Remove(data.seat, data.seating))
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    return Response(
        room.t.text("🚫 {name} is removed from the game.", name=names[data.seat]), dismiss=True
    )


def remove_nobody(room: Room, data: RemoveNobody) -> Response:
    if data.asker != room.caller.user_id and (refusal := access.host_only(room)):
        return refuse(room, refusal)
    return Response(room.t.text("Done"), dismiss=True)


def close(room: Room, data: Close) -> Response:
    if data.asker != room.caller.user_id and (refusal := access.players_only(room)):
        return refuse(room, refusal)
    return Response(room.t.text("Done"), dismiss=True)


def _back_to_the_board(room: Room, words: str) -> Response:
    """Delete the question, and bring the board down.

    If the board is in another topic, the link to it goes in a message, since a toast cannot hold a
    link.
    """
    elsewhere = board(room, "").words
    return Response(
        words, send=[prompts.plain_message(elsewhere)] if elsewhere else (), dismiss=True
    )


def _come_or_go(room: Room, action: actions.Join | actions.Leave) -> Response:
    t, game, seat = room.t, room.game, room.seat
    if game and room.caller.user_id is None:
        return who_are_you(room)
    name = None if seat is None else room.view.names[seat]
    outcome = room.act(action)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    if isinstance(action, actions.Join):
        return Response(t.text("{name} is in!", name=name or room.view.names[-1]))
    assert seat is not None, "only somebody with a seat can leave"
    if room.view.table.game and not room.view.table.is_closed:
        words = t.text("{name} steps away, and keeps the tokens. To return: /join", name=name)
        guests = ", ".join(room.view.names[each] for each in room.view.table.party(seat)[1:])
        too = "\n" + t.text("The guests go too: {names}", names=guests) if guests else ""
        return Response(words + too)
    return Response(t.text("{name} leaves the table.", name=name))
