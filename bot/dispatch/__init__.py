"""Run an errand's handler in its transaction, then carry out its response.

`wiring` turns the library's updates into errands. Intake waits for `handle`, so it waits for the
commit and never for the network: whatever asks Telegram or the solver is a task of its own.
"""

import logging
import sqlite3
from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from telegram import Bot, ChatMember
from telegram.error import BadRequest, Forbidden, TelegramError

from bot.delivery import Reply
from bot.dispatch import admission, upgrades
from bot.dispatch.answers import Answers
from bot.dispatch.play import Play
from bot.handlers.caller import Caller
from bot.handlers.response import Response
from bot.handlers.room import Room
from bot.screens import toasts
from bot.screens.prompts import notice
from bot.screens.texts import texts_for
from bot.solver import Solver
from bot.tasks import Tasks
from storage import erasure, receipts

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Request:
    """An update, ready to be handled."""

    caller: Caller
    kind: str
    handle: Callable[[Room], Response]
    # Names the update, if acting on it twice would do harm.
    receipt: str | None = None
    query_id: str | None = None
    # Whether somebody addressed the bot and expects an answer, unlike a notice or small talk.
    asked: bool = True
    open_to_all: bool = False


@dataclass(frozen=True, slots=True)
class Dispatch:
    bot: Bot
    play: Play
    answers: Answers
    inquiries: upgrades.Inquiries
    solver: Solver
    tasks: Tasks
    allowed: Set[int]

    async def handle(self, errand: Request) -> None:
        try:
            response, suspects = await self.play.visit(errand.caller, partial(self._run, errand))
        except Exception as error:
            self._apologise(errand, error)
            return
        self.inquiries.make(errand.caller.chat_id, suspects)
        if response.erased:
            with suppress(sqlite3.Error):
                await self.play.database.read(erasure.flush)
        if response.unless_admin:
            self.tasks.spawn(self._again_if_admin(errand, response))
        else:
            self._respond(errand, response)

    def _run(self, errand: Request, room: Room) -> tuple[Response, list[int]]:
        t, chat_id = room.t, errand.caller.chat_id
        suspects = upgrades.suspects(room) if errand.asked else []
        if not errand.open_to_all and not admission.is_allowed(room, self.allowed):
            if not errand.asked:
                return Response(), []
            log.warning("Chat %d is refused. To let it play, add it to ALLOWED_CHATS.", chat_id)
            words = t.text("This is a private bot. Its owner can allow this chat: {id}", id=chat_id)
            return Response(words), suspects
        if errand.receipt and not receipts.is_new(room.db, errand.receipt):
            return Response(t.text("Already done") if errand.query_id else ""), []
        if errand.asked and not errand.caller.private and not errand.open_to_all:
            room.remember_chat()
        response = errand.handle(room)
        if errand.query_id and not (response.words or response.later):
            response = replace(response, words=room.t.text("Done"))
        return response, suspects

    def _respond(self, errand: Request, response: Response) -> None:
        caller, screens = errand.caller, response.send
        if errand.query_id and response.words:
            self.answers.give(errand.query_id, response.words, alert=response.alert)
        elif response.words and not screens:
            screens = [notice(response.words)]
        post = partial(self.play.delivery.reply, caller.chat_id)
        for number, screen in enumerate(screens):
            post(Reply((errand.kind, caller.user_id, number), screen, caller.thread_id))
        if response.edit and caller.tapped and caller.button_is_there:
            post(Reply(caller.tapped, response.edit, edits=caller.tapped))
        if response.later:
            self.tasks.spawn(self._respond_later(errand, response))

    async def _respond_later(self, errand: Request, response: Response) -> None:
        assert response.later
        if response.words:  # the tap has had its one answer
            errand = replace(errand, query_id=None)
        try:
            self._respond(errand, await response.later(self.solver))
        except Exception as error:
            self._apologise(errand, error)

    async def _again_if_admin(self, errand: Request, refusal: Response) -> None:
        caller = errand.caller
        try:
            member = await self.bot.get_chat_member(caller.chat_id, caller.user_id or 0)
        except (BadRequest, Forbidden):  # only a bot that is an admin is sure to be told
            self._respond(errand, refusal)
            return
        except TelegramError as error:
            self._apologise(errand, error)
            return
        if member.status in {ChatMember.OWNER, ChatMember.ADMINISTRATOR}:
            receipt = f"{errand.receipt} as admin"
            await self.handle(replace(errand, caller=replace(caller, admin=True), receipt=receipt))
        else:
            self._respond(errand, refusal)

    def _apologise(self, errand: Request, error: Exception) -> None:
        t, chat_id = texts_for(errand.caller.language), errand.caller.chat_id
        if isinstance(error, sqlite3.OperationalError):
            log.error("Chat %d: %s was not saved: %s", chat_id, errand.kind, error)
            words = t.text("I could not save that: the server's disk may be full. Try again soon.")
        else:
            log.error("Chat %d: %s failed", chat_id, errand.kind, exc_info=error)
            words = toasts.went_wrong(t)
        if errand.asked:
            self._respond(errand, Response(words))
