"""News of the chat itself: the bot or a player comes or goes, or the group is upgraded."""

from bot.handlers.response import Response, show
from bot.handlers.room import Room
from bot.screens import pages
from rules.table import actions
from rules.table.seats import Actor
from storage import admissions, chats, games, players, scoreboards, upgrades


def added(room: Room, _: None) -> Response:
    if room.game:
        room.bring_down()
        return Response()
    room.remember_chat()
    return show(pages.hello(room.caller.bot_username, private=False, t=room.t))


def new_rights(room: Room, _: None) -> Response:
    """Redraw the board, since only trying shows whether the bot's new rights still allow that.

    If they do not, delivery stops the game's timer.
    """
    room.refresh()
    return Response()


def removed(room: Room, _: None) -> Response:
    games.silence(room.db, room.chat)
    return Response()


def member_left(room: Room, user_id: int) -> Response:
    """Leaving counts even in a group that is not allowed, though its game stands still."""
    admissions.remove(room.db, room.chat, user_id)
    if player := players.find(room.db, user_id):
        scoreboards.leave(room.db, room.chat, player)
        players.note_departure(room.db, room.chat, player)
    may_play = admissions.allows_chat(room.db, room.setup.allowed_chats, room.chat)
    return leave_the_table(room, user_id) if may_play else Response()


def leave_the_table(room: Room, user_id: int) -> Response:
    if player := players.find(room.db, user_id):
        players.note_departure(room.db, room.chat, player)
    if room.game:  # the table refuses if they have no seat
        room.act(actions.Leave(), actor=Actor(room.game.seat_of(user_id)))
    return Response()


def upgraded(room: Room, new_id: int) -> Response:
    old_id = room.caller.chat_id
    if not room.chat.key:
        chats.add(room.db, old_id, None)  # so that a list of allowed chats follows it too
    upgrades.upgrade(room.db, old_id, new_id)
    return Response(other_chats=[new_id])
