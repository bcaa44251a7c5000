"""Each role that a saved message can have, with the one function that draws it."""

import logging
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from sqlite3 import Connection

from bot.delivery.api import Operation
from bot.delivery.pending import Pending, Priority
from bot.delivery.replies import OVERDUE_AFTER, STALE_AFTER
from bot.screens import guests, names, prompts, results
from bot.screens.board import board
from bot.screens.daily import order as order_screens
from bot.screens.daily import scoreboard
from bot.screens.ending import ending
from bot.screens.lobby import front
from bot.screens.screen import Screen
from bot.screens.texts import texts_for
from bot.screens.view import View
from rules.order import day_of
from storage import (
    blocked,
    cards,
    chats,
    evenings,
    events,
    games,
    messages,
    orders,
    players,
    questions,
    scoreboards,
    standings,
    starters,
)
from storage.chats import Chat, ChatId, Kind
from storage.games import StoredGame
from storage.messages import Resend, Role, SavedMessage
from storage.questions import Question, Subject

log = logging.getLogger(__name__)
_GUEST_BUTTONS = 4


@dataclass(frozen=True, slots=True)
class Moment:
    """What drawing needs to know that is not in the database."""

    now: float
    bot_username: str
    has_spare_calls: bool  # whether a message of `Priority.SPARE` could go now


def draw_what_is_behind(db: Connection, chat_id: ChatId, moment: Moment) -> list[Pending]:
    chat = chats.find_current(db, chat_id)
    if chat is None or chat.silenced or blocked.any_of(db, chat_id, chat.former_id):
        return []
    drawn = (_draw(db, chat, message, moment) for message in messages.behind(db, chat))
    if chat.can.take_new_messages:
        return list(drawn)
    inline_id = cards.inline_id_of(db, chat, moment.now)
    return [replace(each, inline_id=inline_id) for each in drawn] if inline_id else []


def _draw(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    try:
        return _DRAW[message.role](db, chat, message, moment)
    except db.Error:
        raise
    except Exception:
        # Without a screen, the message is retried later as if Telegram had rejected it. So it holds
        # up no other message.
        log.exception("Chat %s: its %s cannot be drawn", chat.telegram_id, message.role)
        return Pending(message, (Operation.EDIT,), timed_game=message.game_id)


def _table(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    game = games.load(db, message.game_id)
    view, table, is_there = _view(db, chat, game), game.table, message.message_id is not None
    if table.called_off:
        operation = Operation.EDIT if is_there else Operation.DROP
        return Pending(message, (operation,), results.called_off(view), is_last=True)
    if message.interlude and is_there:
        screen = results.interlude(view)
        return Pending(message, (Operation.EDIT,), screen, is_interlude=True, timed_game=game.id)
    if table.game is None:
        screen = front.lobby(view, _surroundings(db, chat, game, moment.now))
    else:
        screen = _ending(db, chat, game, view) if table.is_closed else board(view)
    return Pending(message, _send_or_edit(chat, message), screen, timed_game=game.id)


def _invitation(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    game = games.load(db, message.game_id)
    invited = players.to_invite(db, chat, [player for player in game.roster if player], moment.now)
    people = [each for each in invited if each.id >= message.first_invited]
    if game.table.game or not people:
        return Pending(message, (Operation.DROP,), priority=Priority.ANNOUNCEMENT, is_last=True)
    screen = prompts.invitation(_view(db, chat, game), people[: prompts.MENTIONS_THAT_NOTIFY])
    return Pending(message, _send_or_edit(chat, message), screen, Priority.ANNOUNCEMENT)


def _question(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    """A question is sent once, and waits for its turn no longer than a reply does."""
    question = questions.find(db, message.key)
    assert question, "it is saved with its message"
    waited = moment.now - question.asked_at
    if waited >= STALE_AFTER:
        return Pending(message, (Operation.DROP,), priority=Priority.CLEAN_UP, is_last=True)
    screen, is_overdue = _asking(db, chat, question, message.game_id), waited >= OVERDUE_AFTER
    return Pending(message, (Operation.SEND,), screen, Priority.REPLY, is_overdue=is_overdue)


def _order(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    """Draw a person's latest order of the day. A private chat's id is also its person's id."""
    person, t = players.find(db, int(chat.telegram_id)), texts_for(chat.language)
    assert person, "the message is erased with its person"
    stored = orders.latest(db, person)
    assert stored, "the message is saved with its order"
    order, view = stored.order, order_screens.view_of(stored.order, person, t)
    if message.interlude and message.message_id:
        screen = order_screens.interlude(order, view)
        return Pending(message, (Operation.EDIT,), screen, is_interlude=True)
    if order.is_closed:
        around = order_screens.Around(
            stars_this_week=orders.stars_of_week(db, person, order.day),
            days_running=orders.runs(db, person)[-1],
            is_on_a_scoreboard=bool(scoreboards.groups_of(db, person)),
            today=day_of(moment.now),
            bot_username=moment.bot_username,
        )
        screen = order_screens.result(order, around, t)
    else:
        screen = order_screens.board(order, view, is_first=not orders.has_finished_one(db, person))
    return Pending(message, _send_or_edit(chat, message), screen)


def _scoreboard(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    """Draw a group's scoreboard.

    If somebody has asked for it, it is sent anew. Otherwise it is edited in place, and one that
    somebody has deleted is not brought back. After that edit, the day's first result may move it
    down. That gets one try, since by a later one the scoreboard might have been deleted.
    """
    day = day_of(moment.now)
    if message.resend == Resend.SURELY:
        screen = _stars(db, chat, moment)
        return Pending(message, _send_or_edit(chat, message), screen, Priority.ANNOUNCEMENT)
    if message.message_id is None:
        return Pending(message, (Operation.DROP,), priority=Priority.CLEAN_UP, is_last=True)
    if not moment.has_spare_calls:  # summing a large group's stars at every tap would be wasted
        return Pending(message, (Operation.EDIT,), priority=Priority.SPARE)
    if message.shown < message.wanted:
        return Pending(message, (Operation.EDIT,), _stars(db, chat, moment), Priority.SPARE)
    move = Operation.SEND if scoreboards.has_result(db, chat, day) else Operation.DROP
    return Pending(message, (move,), _stars(db, chat, moment), Priority.SPARE, gets_one_try=True)


def _old_scoreboard(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    """Delete a replaced scoreboard.

    If Telegram no longer allows that, edit the names out of it, because a later erasure could not
    reach them.
    """
    screen, operations = (
        scoreboard.moved(texts_for(chat.language)),
        (Operation.DELETE, Operation.EDIT),
    )
    return Pending(message, operations, screen, Priority.CLEAN_UP, is_last=True)


def _old(db: Connection, chat: Chat, message: SavedMessage, moment: Moment) -> Pending:
    """Delete a replaced message. After 48 hours Telegram forbids that, so only its buttons go."""
    operations = (Operation.DELETE, Operation.STRIP) if message.message_id else (Operation.DROP,)
    return Pending(message, operations, priority=Priority.CLEAN_UP, is_last=True)


_DRAW: Mapping[Role, Callable[[Connection, Chat, SavedMessage, Moment], Pending]] = {
    Role.TABLE: _table,
    Role.INVITATION: _invitation,
    Role.QUESTION: _question,
    Role.ORDER: _order,
    Role.SCOREBOARD: _scoreboard,
    Role.OLD_SCOREBOARD: _old_scoreboard,
    Role.OLD: _old,
}


def _send_or_edit(chat: Chat, message: SavedMessage) -> tuple[Operation, ...]:
    """The operations to try, best first. A send and an edit can each stand in for the other."""
    if not chat.can.take_new_messages:
        return (Operation.EDIT,)
    if message.resend == Resend.NEVER:
        return (Operation.EDIT if message.message_id else Operation.DROP,)
    if message.message_id is None or message.shown == message.wanted:
        return (Operation.SEND,)
    return (Operation.SEND, Operation.EDIT) if message.resend else (Operation.EDIT, Operation.SEND)


def _view(db: Connection, chat: Chat, game: StoredGame) -> View:
    return View.of(game, chat, players.regulars(db, chat), texts_for(chat.language))


def _stars(db: Connection, chat: Chat, moment: Moment) -> Screen:
    day, t = day_of(moment.now), texts_for(chat.language)
    results, regulars = scoreboards.standings(db, chat, day), players.regulars(db, chat)
    return scoreboard.scoreboard(day, results, regulars, moment.bot_username, t)


def _asking(db: Connection, chat: Chat, question: Question, game_id: int) -> Screen:
    subject, asker = question.subject, question.asker
    if subject in {Subject.NAME, Subject.RENAME}:
        owner, t = players.find(db, asker), texts_for(chat.language)
        assert owner, "the question is withdrawn when its asker is erased"
        labels = names.labels(players.regulars(db, chat), t)
        label = labels.get(question.guest_id) if question.guest_id else None
        return guests.ask_name(owner, label, question.objection, t)
    game = games.load(db, game_id)
    view = _view(db, chat, game)
    if subject is Subject.NEW_GAME:
        return prompts.game_is_on(view, asker, game.seat_of(asker))
    return (prompts.really_end if subject is Subject.END else prompts.whom_to_remove)(view, asker)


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
