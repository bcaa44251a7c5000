"""Run a request's handler in a transaction, and then carry out its response.

The next poll waits until `handle` returns. So `handle` waits only for the commit, and whatever
asks Telegram or the solver is a task of its own.
"""

import logging
import sqlite3
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from telegram import Bot, ChatMember
from telegram.error import BadRequest, Forbidden, RetryAfter, TelegramError

from bot.clock import Alarm, Clock
from bot.delivery.replies import Reply
from bot.delivery.sender import Delivery
from bot.dispatch.answers import Answers
from bot.dispatch.failures import Failures, Postponed, apology
from bot.dispatch.upgrades import MissedUpgrades, possible_former_ids
from bot.handlers.caller import Caller
from bot.handlers.response import Response
from bot.handlers.room import Room, Setup
from bot.handlers.routes import Route
from bot.retry import retry
from bot.screens.prompts import notice
from bot.screens.texts import texts_for
from bot.solver import Solver
from bot.tasks import Tasks
from storage import blocked, erasure, players, receipts
from storage.database import Database
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Request:
    name: str  # for the log, and to tell one person's waiting replies apart
    caller: Caller
    route: Route
    argument: object = None
    receipt: str | None = None  # names the update, so that it acts only once
    query_id: str | None = None  # of a tap that is still to be answered
    can_wait: bool = True  # Telegram will bring it again if it is not confirmed

    @property
    def key(self) -> object:
        return self.receipt or (self.name, self.caller.chat_id)


@dataclass(frozen=True, slots=True)
class Dispatcher:
    bot: Bot
    database: Database
    delivery: Delivery
    answers: Answers
    missed_upgrades: MissedUpgrades
    failures: Failures
    solver: Solver
    clock: Clock
    alarm: Alarm
    tasks: Tasks
    setup: Setup
    allowed: Set[int]

    async def handle(self, request: Request) -> None:
        """Raises `Postponed` if it is not saved yet."""
        if self.failures.was_refused(request.query_id):
            return
        run, has_failed = partial(self._run, request), self.failures.is_waiting(request.key)
        try:
            response, former_ids = await self.transact(request.caller, run, alone=has_failed)
        except Exception as error:
            await self._fail(request, error)
            return
        self.failures.saved(request.key)
        self.missed_upgrades.look_for(request.caller.chat_id, former_ids)
        if response.erased is not None:
            for chat_id, names in response.erased.items():
                self.delivery.drop_replies_naming(chat_id, names)
            with suppress(sqlite3.Error):
                await self.database.read(erasure.flush)
        if response.unless_admin:
            self.tasks.spawn(self._again_if_admin(request, response))
        else:
            self._respond(request, response)

    async def transact(
        self, caller: Caller, step: Callable[[Room], T], *, alone: bool = False
    ) -> T:
        """Run `step` on the caller's chat as one transaction, and return once it is on disk."""

        def transaction(db: sqlite3.Connection) -> tuple[T, Room]:
            room = Room(db, caller, self.clock.now(), self.setup)
            return step(room), room

        try:
            result, room = await self.database.write(transaction, alone=alone)
        except Exception:
            # A commit that reports failure may still have taken effect.
            self.delivery.wake(caller.chat_id)
            self.alarm.rung.set()
            raise
        for each in (room, *room.elsewhere):
            if each.redraw is not None:
                self.delivery.wake(each.chat.telegram_id, each.redraw)
            self.alarm.note(each.game.due_at if each.game else None)
        return result

    def _run(self, request: Request, room: Room) -> tuple[Response, list[int]]:
        t, route, chat_id = room.t, request.route, request.caller.chat_id
        ids = (room.chat.telegram_id, room.chat.former_id, request.caller.user_id)
        if not route.unasked and blocked.any_of(room.db, *ids):
            return Response(), []
        former_ids = [] if route.unasked else possible_former_ids(room)
        if not route.open_to_all and not self._is_allowed(room):
            if route.unasked:
                return Response(), []
            log.warning("Chat %d is refused. To let it play, add it to ALLOWED_CHATS.", chat_id)
            words = t.text("This is a private bot. Its owner can allow this chat: {id}", id=chat_id)
            return Response(words), former_ids
        if (
            request.receipt
            and not route.only_reads
            and not receipts.is_new(room.db, request.receipt)
        ):
            return Response(t.text("Already done") if request.query_id else ""), []
        if not (route.unasked or route.open_to_all or request.caller.private):
            room.remember_chat()
        response = route.handle(room, request.argument)
        if request.query_id and not (response.words or response.later):
            response = replace(response, words=room.t.text("Done"))
        return response, former_ids

    def _is_allowed(self, room: Room) -> bool:
        """An upgraded group stays allowed, and its players may also play in private."""
        ids = {room.chat.telegram_id, room.chat.former_id}
        if self.allowed and room.caller.private:
            ids = ids.union(*players.chats_of(room.db, room.caller.chat_id))
        return not self.allowed or not self.allowed.isdisjoint(ids)

    def _respond(self, request: Request, response: Response) -> None:
        caller, screens = request.caller, response.send
        if request.query_id and response.words:
            self.answers.give(request.query_id, response.words, alert=response.alert)
        elif response.words and not screens:
            screens = [notice(response.words)]
        reply = partial(self.delivery.reply, caller.chat_id)
        for number, screen in enumerate(screens):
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
        caller = request.caller
        ask = partial(self.bot.get_chat_member, caller.chat_id, caller.user_id or 0)
        try:
            member = await retry(ask, self.clock, on=(RetryAfter,), attempts=2)
        except (BadRequest, Forbidden):  # only a bot that is an admin is sure to be told
            self._respond(request, refusal)
            return
        except TelegramError as error:
            self._apologise(request, error)
            return
        if member.status in {ChatMember.OWNER, ChatMember.ADMINISTRATOR}:
            receipt = f"{request.receipt} as admin"
            admin = replace(caller, admin=True)
            await self.handle(replace(request, caller=admin, receipt=receipt, can_wait=False))
        else:
            self._respond(request, refusal)

    async def _fail(self, request: Request, error: Exception) -> None:
        trouble, is_told = trouble_of(error), self.failures.is_waiting(request.key)
        if trouble and request.can_wait and await self.failures.postpone(request.key, trouble):
            if not is_told and not request.route.unasked:
                t = texts_for(request.caller.language)
                words = t.text("I could not save that yet. I will do it as soon as I can.")
                self._respond(replace(request, name="a delay"), Response(words))
            raise Postponed
        if trouble and request.query_id:
            self.failures.refuse_tap(request.query_id)
        self._apologise(request, error)

    def _apologise(self, request: Request, error: Exception) -> None:
        trouble, chat_id = trouble_of(error), request.caller.chat_id
        if trouble:  # the database has logged what is wrong
            log.warning("Chat %d: %s was not saved", chat_id, request.name)
        else:
            log.error("Chat %d: %s failed", chat_id, request.name, exc_info=error)
        if not request.route.unasked:
            self._respond(request, Response(apology(trouble, texts_for(request.caller.language))))
