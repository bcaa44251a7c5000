"""Run a request's handler in a transaction, and then carry out its response.

The next poll waits until `handle` returns. So `handle` waits only for the commit, and whatever
asks Telegram or the solver is a task of its own.
"""

import logging
import sqlite3
from collections.abc import Callable, Set
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from telegram import Bot, ChatMember
from telegram.error import BadRequest, Forbidden

from bot.clock import Alarm, Clock
from bot.delivery.delivery import Delivery
from bot.delivery.guard import Guard, Tap
from bot.delivery.replies import Reply
from bot.dispatch.answers import Answers
from bot.dispatch.upgrades import MissedUpgrades, possible_former_ids
from bot.handlers.caller import Caller
from bot.handlers.response import Response
from bot.handlers.room import Room, Setup
from bot.handlers.routes import Route
from bot.retry import retry
from bot.screens import buttons, toasts
from bot.screens.prompts import notice
from bot.screens.texts import texts_for
from bot.solver import Solver
from bot.tasks import Tasks
from storage import blocked, players, receipts
from storage.chats import ChatId, Kind
from storage.database import Database
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
T = TypeVar("T")
_ATTEMPTS = 5  # the pauses between these leave time to answer a tap


@dataclass(frozen=True, slots=True)
class Request:
    name: str  # for the log, and to tell one person's waiting replies apart
    caller: Caller
    route: Route
    argument: object = None
    receipt: str | None = None  # names the update, so that it acts only once
    query_id: str | None = None  # of a tap that is still to be answered
    tap: Tap | None = None


@dataclass(frozen=True, slots=True)
class Dispatcher:
    bot: Bot
    database: Database
    delivery: Delivery
    guard: Guard
    answers: Answers
    missed_upgrades: MissedUpgrades
    solver: Solver
    clock: Clock
    alarm: Alarm
    tasks: Tasks
    setup: Setup
    allowed: Set[int]

    async def handle(self, request: Request) -> None:
        chat_id, tap = request.caller.chat_id, request.tap
        too_soon = tap is not None and self.guard.stops(chat_id, tap)
        try:
            (response, former_ids), room = await self._transact(
                request.caller, partial(self._run, request, too_soon)
            )
        except Exception as error:
            self._apologise(request, error)
            return
        self.delivery.retry_now(chat_id)
        self.missed_upgrades.look_for(chat_id, former_ids)
        for each, names in (response.erased or {}).items():
            self.delivery.drop_replies_naming(each, names)
        if response.unless_admin:
            self.tasks.spawn(self._again_if_admin(request, response))
        else:
            self._respond(request, response)
        if tap and (room.redraw or response.edit or response.send):
            self.delivery.credit(chat_id, tap)
        if response.erased is not None:
            await self.database.flush_erased()

    async def transact(self, caller: Caller, step: Callable[[Room], T]) -> T:
        """Run `step` on the caller's chat as one transaction, and return once it is on disk."""
        return (await self._transact(caller, step))[0]

    def may_play(self, room: Room) -> bool:
        return not _is_blocked(room) and self._is_allowed(room)

    async def _transact(self, caller: Caller, step: Callable[[Room], T]) -> tuple[T, Room]:
        def transaction(db: sqlite3.Connection) -> tuple[T, Room]:
            room = Room(db, caller, self.clock.now(), self.setup)
            return step(room), room

        result, room = await self.database.write(transaction)
        for each in (room, *room.elsewhere):
            if each.redraw is not None:
                self.delivery.wake(each.chat.telegram_id, each.redraw)
            for message_id in each.unwanted:
                self.delivery.discard(each.caller.chat_id, message_id)
        return result, room

    def _run(self, request: Request, too_soon: bool, room: Room) -> tuple[Response, list[int]]:
        t, route, chat_id = room.t, request.route, request.caller.chat_id
        if not route.unasked and _is_blocked(room):
            return Response(), []
        former_ids = [] if route.unasked else possible_former_ids(room)
        if not route.open_to_all and not self._is_allowed(room):
            if route.unasked:
                return Response(), []
            log.warning("Chat %s is refused. To let it play, add it to ALLOWED_CHATS.", chat_id)
            words = t.text("This is a private bot. Its owner can allow this chat: {id}", id=chat_id)
            return Response(words), former_ids
        if (
            request.receipt
            and not route.only_reads
            and not receipts.is_new(room.db, request.receipt)
        ):
            return Response(t.text("Already done") if request.query_id else ""), []
        if request.tap and buttons.act_at_a_table(request.tap.buttons) and room.discard_tapped():
            room.refresh()  # that stray copy may have been the only one, after a restore
        if too_soon:
            return Response(t.text("Easy! The buttons have just changed 🙂")), []
        if room.chat.kind is Kind.GROUP and not (route.unasked or route.open_to_all):
            room.remember_chat()
        response = route.handle(room, request.argument)
        if request.query_id and not (response.words or response.later):
            response = replace(response, words=room.t.text("Done"))
        return response, former_ids

    def _is_allowed(self, room: Room) -> bool:
        """An upgraded group stays allowed, and its players may also play in private.

        Only somebody who may do that is offered an inline card, and then it is open to all.
        """
        if not self.allowed or room.chat.kind is Kind.INLINE:
            return True
        ids: set[ChatId | None] = {room.chat.telegram_id, room.chat.former_id}
        if room.caller.private:
            ids = ids.union(*players.chats_of(room.db, int(room.caller.chat_id)))
        return not self.allowed.isdisjoint(ids)

    def _respond(self, request: Request, response: Response) -> None:
        caller, screens = request.caller, response.send
        if request.query_id and response.words:
            self.answers.give(request.query_id, response.words, alert=response.alert)
        elif response.words and not screens:
            screens = [notice(response.words)]
        reply = partial(self.delivery.reply, caller.chat_id)
        # No button of an inline message asks for another message, but a client can send any data.
        for number, screen in enumerate(() if caller.kind is Kind.INLINE else screens):
            reply(Reply((request.name, caller.user_id, number), screen, caller.thread))
        if response.edit and caller.tapped and caller.button_is_there:
            reply(Reply(caller.tapped, response.edit, edits=caller.tapped))
        if response.later:
            self.tasks.spawn(self._respond_later(request, response))

    async def _respond_later(self, request: Request, response: Response) -> None:
        assert response.later
        if response.words:  # the tap has had its one answer
            request = replace(request, query_id=None)
        try:
            response = await response.later(self.solver)
            if response.then:
                response = await self.transact(request.caller, response.then)
            self._respond(request, response)
        except Exception as error:
            self._apologise(request, error)

    async def _again_if_admin(self, request: Request, refusal: Response) -> None:
        caller, no_answer = request.caller, (BadRequest, Forbidden)

        async def is_admin() -> bool:
            member = await self.bot.get_chat_member(caller.chat_id, caller.user_id or 0)
            return member.status in {ChatMember.OWNER, ChatMember.ADMINISTRATOR}

        try:
            admin = await retry(
                is_admin, self.clock, on=(Exception,), unless=no_answer, attempts=_ATTEMPTS
            )
        except no_answer:  # only a bot that is an admin is sure to be told
            admin = False
        except Exception as error:
            log.warning("Chat %s: could not ask who is an admin: %s", caller.chat_id, error)
            self._respond(request, Response(toasts.went_wrong(texts_for(caller.language))))
            return
        if admin:
            caller, receipt = replace(caller, admin=True), f"{request.receipt} as admin"
            await self.handle(replace(request, caller=caller, receipt=receipt))
        else:
            self._respond(request, refusal)

    def _apologise(self, request: Request, error: Exception) -> None:
        chat_id, t = request.caller.chat_id, texts_for(request.caller.language)
        if trouble_of(error):  # the database has logged its damage
            log.warning("Chat %s: %s was not saved", chat_id, request.name)
            words = t.text("I could not save that: my database needs repair by whoever runs me.")
        else:
            log.error("Chat %s: %s failed", chat_id, request.name, exc_info=error)
            words = toasts.went_wrong(t)
        if not request.route.unasked:
            self._respond(request, Response(words))


def _is_blocked(room: Room) -> bool:
    return blocked.any_of(room.db, room.chat.telegram_id, room.chat.former_id, room.caller.user_id)
