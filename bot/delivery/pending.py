"""What a chat is to be shown, drawn from the saved state, and how a delivery is noted there."""

import logging
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.delivery.api import Result, Verdict, Way
from bot.screens import prompts, results
from bot.screens.board import board
from bot.screens.ending import ending
from bot.screens.lobby import front
from bot.screens.screen import Screen
from bot.screens.texts import texts_for
from bot.screens.view import View
from storage import blocked, chats, events, games, messages, players, standings, starters, timers
from storage.chats import Chat, ChatId, Kind
from storage.games import MAIN, StoredGame, Thread
from storage.messages import LiveMessage, Role

log = logging.getLogger(__name__)
_GUEST_BUTTONS = 4


@dataclass(frozen=True, slots=True)
class Pending:
    message: LiveMessage
    ways: tuple[Way, ...]  # the first that Telegram allows is taken
    screen: Screen | None = None
    thread: Thread = MAIN
    is_interlude: bool = False
    is_last: bool = False  # once it has been delivered, the message is forgotten

    @property
    def is_awaited(self) -> bool:
        """Whether players lack what it shows, and not only a fresh copy of that."""
        return self.message.role is Role.TABLE and self.message.shown < self.message.wanted


def look(db: Connection, chat_id: ChatId, now: float) -> list[Pending]:
    chat = chats.find(db, chat_id)
    if chat is None or chat.silenced or chat.telegram_id != chat_id:
        return []
    behind = messages.behind(db, chat)
    if not behind or blocked.any_of(db, chat_id, chat.former_id):
        return []
    return [_pending(db, chat, message, now) for message in behind]


def note(
    db: Connection, chat_id: ChatId, pending: Pending, way: Way, result: Result, now: float
) -> tuple[bool, float | None]:
    """Save how a delivery went.

    Returns whether more is behind, and when a timer that waited for this board falls due.
    """
    chat, message, verdict = chats.find(db, chat_id), pending.message, result.verdict
    if chat is None or chat.telegram_id != chat_id:  # erased or upgraded meanwhile
        return False, None
    if result.sent:
        messages.note_sent(db, chat, message, result.sent.message_id)
    elif pending.is_interlude:  # it gets one try
        messages.note_interlude(db, message)
    elif pending.is_last and verdict in {Verdict.DONE, Verdict.GONE}:
        messages.remove(db, message)
    elif verdict is Verdict.DONE:
        messages.note_edited(db, message)
    elif verdict is Verdict.GONE and chat.kind is not Kind.INLINE:
        messages.note_gone(db, message)
    elif verdict is Verdict.NO_TOPIC:
        games.move(db, message.game_id, MAIN)
    elif way is Way.STRIP and verdict is Verdict.REJECTED:
        messages.remove(db, message)
    return bool(messages.behind(db, chat)), timers.start(db, message.game_id, now)


def silence(db: Connection, chat_id: ChatId) -> None:
    if (chat := chats.find(db, chat_id)) and chat.telegram_id == chat_id:
        games.silence(db, chat)


def _ways(chat: Chat, message: LiveMessage) -> tuple[Way, ...]:
    """Where a game's message cannot be sent it is edited, and the other way round."""
    if chat.kind is Kind.INLINE:
        return (Way.EDIT,)
    if message.message_id is None or message.shown == message.wanted:
        return (Way.SEND,)
    return (Way.SEND, Way.EDIT) if message.resend else (Way.EDIT, Way.SEND)


def _pending(db: Connection, chat: Chat, message: LiveMessage, now: float) -> Pending:
    if message.role is Role.OLD:
        ways = (Way.DELETE, Way.STRIP) if message.message_id else (Way.DROP,)
        return Pending(message, ways, is_last=True)
    try:
        return _draw(db, chat, message, now)
    except db.Error:
        raise
    except Exception:  # it is tried again like one that was refused, and holds up no other
        log.exception("Game %d cannot be drawn", message.game_id)
        return Pending(message, (Way.EDIT,))


def _draw(db: Connection, chat: Chat, message: LiveMessage, now: float) -> Pending:
    game = games.load(db, message.game_id)
    view = View.of(game, chat, players.regulars(db, chat), texts_for(chat.language))
    table, is_there = game.table, message.message_id is not None
    if message.role is Role.CALL:
        screen = _call(db, chat, view, message.first_called, now)
    elif table.called_off:
        ways = (Way.EDIT if is_there else Way.DROP,)
        return Pending(message, ways, results.called_off(view), is_last=True)
    elif message.interlude and is_there:
        return Pending(message, (Way.EDIT,), results.interlude(view), is_interlude=True)
    elif table.game is None:
        screen = front.lobby(view, _surroundings(db, chat, game, now))
    else:
        screen = _ending(db, chat, view) if table.is_closed else board(view)
    if screen is None:
        return Pending(message, (Way.DROP,), is_last=True)
    screen = replace(screen, rings=True) if message.rings else screen
    return Pending(message, _ways(chat, message), screen, game.thread)


def _call(db: Connection, chat: Chat, view: View, first: int, now: float) -> Screen | None:
    seated = [player for player in view.roster if player]
    rest = [each for each in players.to_call(db, chat, seated, now) if each.id >= first]
    people = rest[: prompts.MENTIONS_THAT_NOTIFY]
    return prompts.call(view, people) if people and view.table.game is None else None


def _ending(db: Connection, chat: Chat, view: View) -> Screen:
    earned = [
        (seat, badge)
        for seat, player in enumerate(view.roster)
        if player
        for badge in standings.badges(db, chat, player, earned_in=view.game_id)
    ]
    return ending(view, events.of_game(db, view.game_id), earned)


def _surroundings(db: Connection, chat: Chat, game: StoredGame, now: float) -> front.Surroundings:
    seated = [player for player in game.roster if player]
    guests = [guest for guest in players.guests_of(db, chat, seated) if guest not in seated]
    return front.Surroundings(
        starter=starters.next_starter(chat, game) if game.roster else None,
        by_lot=starters.is_by_lot(chat, game),
        known_guests=guests[:_GUEST_BUTTONS],
        anyone_to_call=chat.kind is Kind.GROUP and bool(players.to_call(db, chat, seated, now)),
    )
