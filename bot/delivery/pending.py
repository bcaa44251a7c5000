"""What a chat is owed next, drawn from the saved state, and how its delivery is noted there."""

import logging
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.delivery.api import Outcome, Verdict
from bot.screens import prompts, results
from bot.screens.board import board
from bot.screens.ending import ending
from bot.screens.lobby import front
from bot.screens.screen import Screen
from bot.screens.texts import texts_for
from bot.screens.view import View
from rules.dice import fingerprint
from storage import blocked, chats, events, games, messages, players, standings, starters, timers
from storage.chats import Chat
from storage.games import MAIN, NOWHERE, StoredGame, Thread
from storage.messages import LiveMessage, Subject

log = logging.getLogger(__name__)
_GUEST_BUTTONS = 4
_LEFT_OVER = {Subject.MOVED, Subject.STRAY}


@dataclass(frozen=True, slots=True)
class PendingMessage:
    message: LiveMessage
    # None for a message that is only to be put away, is no longer wanted, or cannot be drawn.
    screen: Screen | None
    thread: Thread = MAIN
    holds_up_others: bool = False

    @property
    def is_awaited(self) -> bool:
        return self.message.subject not in _LEFT_OVER


def next_message(db: Connection, chat_id: int, now: float) -> PendingMessage | None:
    chat = chats.find(db, chat_id)
    if chat is None or chat.silenced or chat.telegram_id != chat_id:
        return None
    behind = messages.behind(db, chat)
    if not behind or blocked.any_of(db, chat_id, chat.former_id):
        return None
    message = _first(behind)
    # A lobby or a turn that was over before anybody saw it is passed over, so as to bury no board.
    unseen = (
        message.final and not message.shown and message.subject in {Subject.LOBBY, Subject.TURN}
    )
    if unseen or message.subject in _LEFT_OVER:
        return PendingMessage(message, None)
    try:
        game = games.load(db, message.game_id)
        screen = _draw(db, chat, game, message, now)
    except db.Error:
        raise
    except Exception:
        log.exception("Game %d: its %s cannot be drawn", message.game_id, message.subject)
        return PendingMessage(message, None)
    return PendingMessage(
        message,
        screen and replace(screen, rings=message.rings),
        MAIN if game.thread == NOWHERE else game.thread,
        holds_up_others=sum(each.subject not in _LEFT_OVER for each in behind) > 1,
    )


def note(
    db: Connection, chat_id: int, pending: PendingMessage, outcome: Outcome, now: float
) -> tuple[bool, float | None]:
    """Save how a delivery went.

    Returns whether the chat is owed more, and when a timer that waited for this board falls due.
    """
    chat, message = chats.find(db, chat_id), pending.message
    if chat is None or chat.telegram_id != chat_id:  # erased or upgraded meanwhile
        return False, None
    if outcome.sent:
        messages.note_sent(db, message, outcome.sent.message_id)
    elif outcome.verdict is Verdict.DONE:
        messages.note_shown(db, message)
    else:
        _note_refusal(db, chat, pending, outcome.verdict)
    return bool(messages.behind(db, chat)), timers.start(db, message.id, now)


def _first(behind: list[LiveMessage]) -> LiveMessage:
    """The oldest, so that a result comes before the next board. Left-over copies come last.

    Deleting costs no budget, so a copy goes as soon as the one that replaces it has been sent.
    """
    all_sent = all(each.message_id for each in behind)
    moved = (each for each in behind if all_sent and each.subject is Subject.MOVED)
    return next(moved, None) or min(behind, key=lambda each: each.subject in _LEFT_OVER)


def _note_refusal(db: Connection, chat: Chat, pending: PendingMessage, verdict: Verdict) -> None:
    message = pending.message
    has_buttons = message.message_id and message.subject is not Subject.STRAY
    if verdict is Verdict.REJECTED and message.final and has_buttons:
        messages.make_stray(db, message)  # it cannot be deleted or become a result
    elif message.message_id is not None:
        # A new message is the cure for any failed edit, and only a send reveals an upgrade.
        messages.note_gone(db, message)
    elif verdict is not Verdict.NO_TOPIC:
        messages.note_shown(db, message)  # the sender has given up on it
    elif pending.thread != MAIN:
        games.move(db, message.game_id, MAIN)
    else:  # General is closed too, so the game moves to wherever somebody next addresses the bot
        games.move(db, message.game_id, NOWHERE)
        chats.silence(db, chat.telegram_id)


def _draw(
    db: Connection, chat: Chat, game: StoredGame, message: LiveMessage, now: float
) -> Screen | None:
    view = View.of(game, players.regulars(db, chat), texts_for(chat.language))
    match message.subject, message.final:
        case Subject.TURN, False:
            return board(view)
        case Subject.TURN, True:
            return results.result(view, events.of_turn(db, game.id, message.turn))
        case Subject.LOBBY, False:
            return front.lobby(view, _surroundings(db, chat, game, now))
        case Subject.LOBBY, True if game.table.game:
            return front.closed(view, fingerprint(game.seed))
        case Subject.LOBBY, True:
            return results.called_off(view)
        case Subject.CALL, _:
            seated = [player for player in game.roster if player]
            rest = [p for p in players.to_call(db, chat, seated, now) if p.id >= message.turn]
            people = rest[: prompts.MENTIONS_THAT_NOTIFY]
            is_lobby = game.table.game is None and not game.table.called_off
            return prompts.call(view, people) if people and is_lobby else None
    earned = [
        (seat, badge)
        for seat, player in enumerate(game.roster)
        if player
        for badge in standings.badges(db, chat, player, earned_in=game.id)
    ]
    return ending(view, earned)


def _surroundings(db: Connection, chat: Chat, game: StoredGame, now: float) -> front.Surroundings:
    seated = [player for player in game.roster if player]
    guests = [guest for guest in players.guests_of(db, chat, seated) if guest not in seated]
    return front.Surroundings(
        starter=starters.next_starter(chat, game) if game.roster else None,
        by_lot=starters.is_by_lot(chat, game),
        private=chat.telegram_id > 0,
        known_guests=guests[:_GUEST_BUTTONS],
        anyone_to_call=bool(players.to_call(db, chat, seated, now)),
    )
