"""What a chat is owed next, drawn from the saved state."""

import logging
from dataclasses import dataclass
from sqlite3 import Connection

from bot.screens import lobby, results
from bot.screens.board import board
from bot.screens.ending import ending
from bot.screens.screen import Screen
from bot.screens.texts import texts_for
from bot.screens.view import View
from rules.dice import fingerprint
from storage import chats, events, games, messages, players, standings, starters
from storage.chats import Chat
from storage.games import StoredGame
from storage.messages import LiveMessage, Subject

log = logging.getLogger(__name__)
_GUEST_BUTTONS = 4


@dataclass(frozen=True, slots=True)
class PendingMessage:
    message: LiveMessage
    # None for a message that is only to be put away, or that cannot be drawn.
    screen: Screen | None
    thread_id: int | None = None
    computer_to_move: bool = False

    @property
    def is_awaited(self) -> bool:
        """Players wait for a new message or the newest board, but not for an old one's result."""
        return _is_awaited(self.message)


def next_picture(db: Connection, chat_id: int, now: float) -> PendingMessage | None:
    chat = chats.find(db, chat_id)
    if chat is None or chat.silenced or chat.telegram_id != chat_id:
        return None
    behind = messages.behind(db, chat)
    if not behind:
        return None
    # Unsent ones keep their order in the chat. Only the newest can be an awaited edit.
    message = next(filter(_is_awaited, behind), behind[0])
    if message.subject in {Subject.MOVED, Subject.STRAY}:
        return PendingMessage(message, None)
    try:
        game = games.load(db, message.game_id)
        screen = _draw(db, chat, game, message, now)
    except db.Error:
        raise
    except Exception:
        log.exception("Game %d: its %s cannot be drawn", message.game_id, message.subject)
        return PendingMessage(message, None)
    thread_id = None if game.thread_id == games.NO_TOPIC else game.thread_id
    return PendingMessage(
        message, screen, thread_id, not message.final and bool(game.table.computer)
    )


def _is_awaited(message: LiveMessage) -> bool:
    return message.message_id is None or not message.final


def _draw(db: Connection, chat: Chat, game: StoredGame, message: LiveMessage, now: float) -> Screen:
    view = View.of(game, texts_for(chat.language))
    match message.subject, message.final:
        case Subject.TURN, False:
            return board(view)
        case Subject.TURN, True:
            return results.result(view, events.of_turn(db, game.id, message.turn))
        case Subject.LOBBY, False:
            return lobby.lobby(view, _surroundings(db, chat, game, now))
        case Subject.LOBBY, True if game.table.game:
            return lobby.closed(view, fingerprint(game.seed))
        case Subject.LOBBY, True:
            return results.called_off(view)
    earned = [
        (seat, badge)
        for seat, player in enumerate(game.roster)
        if player
        for badge in standings.badges(db, chat, player, earned_in=game.id)
    ]
    return ending(view, earned)


def _surroundings(db: Connection, chat: Chat, game: StoredGame, now: float) -> lobby.Surroundings:
    seated = [player for player in game.roster if player]
    guests = [guest for guest in players.guests_of(db, chat, seated) if guest not in seated]
    return lobby.Surroundings(
        starter=starters.next_starter(chat, game) if game.roster else None,
        fingerprint=fingerprint(game.seed),
        private=chat.telegram_id > 0,
        known_guests=guests[:_GUEST_BUTTONS],
        anyone_to_call=bool(players.to_call(db, chat, seated, now)),
    )
