"""Each role that a saved message can have, with the one function that draws it."""

import logging
from collections.abc import Callable, Mapping
from sqlite3 import Connection

from bot.delivery.api import Operation
from bot.delivery.pending import Pending, Priority
from bot.screens import prompts, results
from bot.screens.board import board
from bot.screens.ending import ending
from bot.screens.lobby import front
from bot.screens.screen import Screen
from bot.screens.texts import texts_for
from bot.screens.view import View
from storage import blocked, chats, evenings, events, games, messages, players, standings, starters
from storage.chats import Chat, ChatId, Kind
from storage.games import StoredGame
from storage.messages import Role, SavedMessage

log = logging.getLogger(__name__)
_GUEST_BUTTONS = 4


def draw_what_is_behind(db: Connection, chat_id: ChatId, now: float) -> list[Pending]:
    chat = chats.find(db, chat_id)
    if chat is None or chat.silenced or chat.telegram_id != chat_id:
        return []
    behind = messages.behind(db, chat)
    if not behind or blocked.any_of(db, chat_id, chat.former_id):
        return []
    return [_draw(db, chat, message, now) for message in behind]


def _draw(db: Connection, chat: Chat, message: SavedMessage, now: float) -> Pending:
    try:
        return _DRAW[message.role](db, chat, message, now)
    except db.Error:
        raise
    except Exception:
        # With no screen it is tried again like a refused message, and holds up no other.
        log.exception("The %s of game %d cannot be drawn", message.role, message.game_id)
        return Pending(message, (Operation.EDIT,), timed_game=message.game_id)


def _table(db: Connection, chat: Chat, message: SavedMessage, now: float) -> Pending:
    game = games.load(db, message.game_id)
    view, table, is_there = _view(db, chat, game), game.table, message.message_id is not None
    if table.called_off:
        operation = Operation.EDIT if is_there else Operation.DROP
        return Pending(message, (operation,), results.called_off(view), is_last=True)
    if message.interlude and is_there:
        screen = results.interlude(view)
        return Pending(message, (Operation.EDIT,), screen, is_interlude=True, timed_game=game.id)
    if table.game is None:
        screen = front.lobby(view, _surroundings(db, chat, game, now))
    else:
        screen = _ending(db, chat, game, view) if table.is_closed else board(view)
    return Pending(message, _send_or_edit(chat, message), screen, timed_game=game.id)


def _invitation(db: Connection, chat: Chat, message: SavedMessage, now: float) -> Pending:
    game = games.load(db, message.game_id)
    invited = players.to_invite(db, chat, [player for player in game.roster if player], now)
    people = [each for each in invited if each.id >= message.first_invited]
    if game.table.game or not people:
        return Pending(message, (Operation.DROP,), priority=Priority.NOTICE, is_last=True)
    screen = prompts.invitation(_view(db, chat, game), people[: prompts.MENTIONS_THAT_NOTIFY])
    return Pending(message, _send_or_edit(chat, message), screen, Priority.NOTICE)


def _old(db: Connection, chat: Chat, message: SavedMessage, now: float) -> Pending:
    """A message that may no longer be deleted, after 48 hours, at least loses its buttons."""
    operations = (Operation.DELETE, Operation.STRIP) if message.message_id else (Operation.DROP,)
    return Pending(message, operations, priority=Priority.CLEAN_UP, is_last=True)


_DRAW: Mapping[Role, Callable[[Connection, Chat, SavedMessage, float], Pending]] = {
    Role.TABLE: _table,
    Role.INVITATION: _invitation,
    Role.OLD: _old,
}


def _send_or_edit(chat: Chat, message: SavedMessage) -> tuple[Operation, ...]:
    """Where a message cannot be sent it is edited, and the other way round."""
    if not chat.can.take_new_messages:
        return (Operation.EDIT,)
    if message.message_id is None or message.shown == message.wanted:
        return (Operation.SEND,)
    return (Operation.SEND, Operation.EDIT) if message.resend else (Operation.EDIT, Operation.SEND)


def _view(db: Connection, chat: Chat, game: StoredGame) -> View:
    return View.of(game, chat, players.regulars(db, chat), texts_for(chat.language))


def _ending(db: Connection, chat: Chat, game: StoredGame, view: View) -> Screen:
    earned = [
        (seat, badge)
        for seat, player in enumerate(game.roster)
        if player
        for badge in standings.badges(db, chat, player, earned_in=game.id)
    ]
    return ending(view, events.of_game(db, game.id), earned, evenings.wins_before(db, game))


def _surroundings(db: Connection, chat: Chat, game: StoredGame, now: float) -> front.Surroundings:
    seated = [player for player in game.roster if player]
    guests = [guest for guest in players.guests_of(db, chat, seated) if guest not in seated]
    return front.Surroundings(
        starter=starters.next_starter(chat, game) if game.roster else None,
        by_lot=starters.is_by_lot(chat, game),
        known_guests=guests[:_GUEST_BUTTONS],
        anyone_to_invite=chat.kind is Kind.GROUP and bool(players.to_invite(db, chat, seated, now)),
    )
