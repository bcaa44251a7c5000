"""Run a request as one transaction, and then carry out the effects that it returns.

The next poll waits until `handle` returns. So `handle` waits only for the commit, and whatever
asks Telegram or the solver is a task of its own.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from sqlite3 import Connection
from typing import TypeVar, assert_never

from telegram import Bot, ChatMember
from telegram.error import BadRequest, Forbidden

from bot.delivery.delivery import Delivery
from bot.delivery.guard import Guard
from bot.dispatch import effects, transaction
from bot.dispatch.answers import Answers
from bot.dispatch.effects import Effect
from bot.dispatch.request import Request
from bot.dispatch.upgrades import UPGRADE_WAIT, MissedUpgrades
from bot.handlers.caller import Caller
from bot.handlers.response import Response
from bot.handlers.room import Room, Setup
from bot.handlers.routes import Route
from bot.running.clock import Clock
from bot.running.retry import retry
from bot.running.tasks import Tasks
from bot.screens import toasts
from bot.screens.texts import texts_for
from bot.solver import Solver
from storage.database import Database
from storage.trouble import trouble_of

log = logging.getLogger(__name__)
T = TypeVar("T")
# How often to ask whether somebody is an admin. The pauses between this many attempts still leave
# time to answer the tap.
_ATTEMPTS = 5
# The route that runs `Response.then`, once the solver has answered.
_SECOND_HALF = Route(lambda room, then: then(room), open_to_all=True)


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
    tasks: Tasks
    setup: Setup

    async def handle(self, request: Request) -> None:
        """Act on a request. If that fails, nothing is saved and its caller gets an apology."""
        try:
            await self.commit(request)
        except Exception as error:
            self._apologise(request, error)

    async def commit(self, request: Request) -> None:
        """Run the request's transaction, and then carry out its effects.

        Unlike `handle`, this raises a failure, so that a timer can try again.
        """
        run = partial(transaction.run, request=request)
        self._carry_out(await self.database.write(partial(self._in_room, request.caller, run)))

    async def read(self, caller: Caller, look: Callable[[Room], T]) -> T:
        """Look at the caller's chat without changing anything."""
        return await self.database.read(partial(self._in_room, caller, look))

    def _in_room(self, caller: Caller, step: Callable[[Room], T], db: Connection) -> T:
        return step(Room(db, caller, self.clock.now(), self.setup))

    def _carry_out(self, due: Iterable[Effect]) -> None:
        for effect in due:
            match effect:
                case effects.AnswerTap(query_id, words, alert, url):
                    self.answers.give(query_id, words, alert=alert, url=url)
                case effects.Redraw(chat_id, urgency):
                    self.delivery.wake(chat_id, urgency)
                case effects.SendReply(chat_id, reply):
                    self.delivery.reply(chat_id, reply)
                case effects.Delete(chat_id, message_id):
                    self.delivery.delete(chat_id, message_id)
                case effects.RetryNow(chat_id):
                    self.delivery.retry_now(chat_id)
                case effects.ShareBudget(chat_id, chat_instance):
                    self.delivery.share_budget(chat_id, chat_instance)
                case effects.GuardAgainstRepeat(chat_id, tap):
                    self.delivery.guard_against_repeat(chat_id, tap)
                case effects.DropReplies(erased):
                    self.delivery.drop_replies(erased.user_id, erased.names, erased.chat_ids)
                case effects.LookForUpgrade(chat_id, former_ids):
                    self.missed_upgrades.look_for(chat_id, former_ids)
                case effects.WaitForUpgrade(request):
                    self.tasks.spawn(self._again_after_a_wait(request))
                case effects.AskSolver(request, work):
                    self.tasks.spawn(self._ask_solver(request, work))
                case effects.AskIfAdmin(request, refusal):
                    self.tasks.spawn(self._again_if_admin(request, refusal))
                case _:
                    assert_never(effect)

    def _tell(self, request: Request, response: Response) -> None:
        self._carry_out(effects.of_response(request, response))

    async def _ask_solver(
        self, request: Request, work: Callable[[Solver], Awaitable[Response]]
    ) -> None:
        try:
            response = await work(self.solver)
        except Exception as error:
            self._apologise(request, error)
            return
        if response.then:
            await self.handle(
                replace(request, route=_SECOND_HALF, argument=response.then, receipt=None, tap=None)
            )
        else:
            self._tell(request, response)

    async def _again_after_a_wait(self, request: Request) -> None:
        await self.clock.sleep(UPGRADE_WAIT)
        await self.handle(replace(request, has_waited=True))

    async def _again_if_admin(self, request: Request, refusal: Response) -> None:
        caller, no_answer = request.caller, (BadRequest, Forbidden)

        async def is_admin() -> bool:
            assert caller.user_id, "only a known person can turn out to be an admin"
            member = await self.bot.get_chat_member(caller.chat_id, caller.user_id)
            return member.status in {ChatMember.OWNER, ChatMember.ADMINISTRATOR}

        try:
            admin = await retry(
                is_admin, self.clock, on=(Exception,), unless=no_answer, attempts=_ATTEMPTS
            )
        except no_answer:  # Telegram promises an answer only to a bot that is an admin itself
            admin = False
        except Exception as error:
            log.warning("Chat %s: could not ask who is an admin: %s", caller.chat_id, error)
            self._tell(request, Response(toasts.went_wrong(texts_for(caller.language))))
            return
        if admin:
            caller, receipt = replace(caller, admin=True), f"{request.receipt} as admin"
            await self.handle(replace(request, caller=caller, receipt=receipt))
        else:
            self._tell(request, refusal)

    def _apologise(self, request: Request, error: Exception) -> None:
        chat_id, t = request.caller.chat_id, texts_for(request.caller.language)
        if trouble_of(error):  # `Database` has already logged the damage
            log.warning("Chat %s: %s was not saved", chat_id, request.name)
            words = t.text("I could not save that: my database needs repair by whoever runs me.")
        else:
            log.error("Chat %s: %s failed", chat_id, request.name, exc_info=error)
            words = toasts.went_wrong(t)
        if not request.route.is_event:
            self._tell(request, Response(words))
