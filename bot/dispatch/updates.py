"""Telegram's updates, read by python-telegram-bot's handlers and turned into requests."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import (
    Chat,
    ChatMember,
    Message,
    Update,
)
from telegram.ext import (
    Application,
    CallbackQueryHandler,
    ChatMemberHandler,
    CommandHandler,
    ContextTypes,
    InlineQueryHandler,
    MessageHandler,
    filters,
)

from bot.delivery.guard import Tap
from bot.dispatch import admission, callers
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.greetings import Greetings
from bot.dispatch.request import Request
from bot.handlers import routes
from bot.handlers.caller import Caller
from bot.handlers.guests import Said
from bot.owner import status
from bot.owner.watch import Watch
from bot.screens import buttons, codec, guests, links, toasts
from bot.screens.texts import texts_for
from rules.table.actions import Toggle

log = logging.getLogger(__name__)
Context = ContextTypes.DEFAULT_TYPE

# After downtime Telegram hands over a day's commands. Whoever typed the old ones has moved on.
STALE_AFTER = 30 * 60
# Messages that a person has just typed. This leaves out edits, service messages, forwards, cards,
# and the posts that a linked channel copies into its group.
_TYPED = (
    filters.UpdateType.MESSAGE
    & ~filters.StatusUpdate.ALL
    & ~filters.FORWARDED
    & ~filters.IS_AUTOMATIC_FORWARD
    & ~filters.VIA_BOT
)
_GONE = {ChatMember.LEFT, ChatMember.BANNED}


class Updates:
    def __init__(
        self,
        application: Application[Any, Any, Any, Any, Any, Any],
        dispatcher: Dispatcher,
        watch: Watch,
        owner_id: int | None,
    ) -> None:
        self._application, self._dispatcher = application, dispatcher
        self._answers, self._watch = dispatcher.answers, watch
        self._greetings = Greetings()
        from_the_owner = filters.ChatType.PRIVATE & filters.User(owner_id)
        commands = (
            CommandHandler(name, partial(self._command, name), _TYPED) for name in routes.COMMANDS
        )
        application.add_handlers(
            [
                CallbackQueryHandler(self._tap),
                InlineQueryHandler(self._inline_query),
                *commands,
                CommandHandler("status", self._status, _TYPED & from_the_owner),
                MessageHandler(_TYPED & filters.COMMAND, self._unknown_command),
                MessageHandler(_TYPED, self._said),
                MessageHandler(filters.StatusUpdate.LEFT_CHAT_MEMBER, self._departure),
                MessageHandler(filters.StatusUpdate.MIGRATE, self._upgrade),
                ChatMemberHandler(self._own_status, ChatMemberHandler.MY_CHAT_MEMBER),
            ]
        )
        application.add_error_handler(self._failed)

    async def process(self, batch: Sequence[dict[str, Any]]) -> None:
        """Handle each chat's updates in order, and different chats at the same time.

        When this returns, the whole batch has been saved.
        """
        await self._answers.wait_for_backlog()
        by_chat: defaultdict[object, list[Update]] = defaultdict(list)
        for update in filter(None, map(self._read, batch)):
            card = update.callback_query and update.callback_query.inline_message_id
            by_chat[card or update.effective_chat].append(update)
        async with asyncio.TaskGroup() as chats:
            for updates in by_chat.values():
                chats.create_task(self._in_order(updates))

    async def _in_order(self, updates: list[Update]) -> None:
        for update in updates:
            await self._application.process_update(update)

    def _read(self, raw: dict[str, Any]) -> Update | None:
        try:
            return Update.de_json(raw, self._application.bot)
        except Exception as error:
            # Only the error's type is logged, since its text could quote a name or a message.
            log.error("Update %r cannot be read (%s)", raw.get("update_id"), type(error).__name__)
        query = raw.get("callback_query")
        if isinstance(query, dict) and isinstance(query.get("id"), str):
            self._answers.give(query["id"], toasts.went_wrong(texts_for(None)))
        return None

    async def _tap(self, update: Update, context: Context) -> None:
        query = update.callback_query
        assert query
        raw = query.data or ""
        caller, data = callers.of_tap(context.bot, query), codec.decode(raw)
        if caller is None:
            t = texts_for(query.from_user.language_code)
            self._answers.give(query.id, t.text("That is an old button"))
            return
        asked = (
            data.action
            if isinstance(data, buttons.Act | buttons.Practise | buttons.OrderMove)
            else data
        )
        tap = Tap(
            query.from_user.id,
            raw,
            callers.buttons_seen(query),
            buttons.stepper(asked),
            ticks_a_die=isinstance(asked, Toggle),
        )
        route = routes.of_tap(data, caller.kind.can)
        name, receipt = type(asked).__name__, f"tap {query.id}"
        slip = self._dispatcher.guard.slip(caller.chat_id, tap)
        await self._dispatcher.handle(
            Request(name, caller, route, data, receipt, query.id, tap, slip, query.chat_instance)
        )

    async def _inline_query(self, update: Update, context: Context) -> None:
        query = update.inline_query
        assert query
        user, dispatcher = query.from_user, self._dispatcher
        in_private = callers.of_user(context.bot, user.id, user)
        self._answers.offer(query.id, await dispatcher.read(in_private, admission.offer))

    async def _command(self, name: str, update: Update, context: Context) -> None:
        assert context.args is not None
        await self._typed(update, f"/{name}", routes.COMMANDS[name], " ".join(context.args))

    async def _status(self, update: Update, context: Context) -> None:
        assert update.message
        await self._typed(update, "/status", status.SHOW, self._watch.vitals())
        owner = callers.of_message(update.message)
        await self._dispatcher.handle(Request("the owner's language", owner, status.NOTE_LANGUAGE))

    async def _unknown_command(self, update: Update, context: Context) -> None:
        """In a group, a command that names no bot may be meant for another."""
        message = update.message
        assert message
        _, _, addressee = message.parse_entity(message.entities[0]).partition("@")
        for_us = addressee.lower() == context.bot.username.lower()
        if for_us or (message.chat.type == Chat.PRIVATE and not addressee):
            await self._typed(update, "an unknown command", routes.UNKNOWN_COMMAND, "")

    async def _said(self, update: Update, context: Context) -> None:
        """A bot that is an admin hears the whole group, but heeds only answers to its questions."""
        message = update.message
        assert message
        text, quoted = message.text or "", message.reply_to_message
        if (
            quoted
            and quoted.from_user == context.bot.bot
            and (quoted.text or "").startswith(guests.SIGN)
            and not quoted.reply_markup
        ):
            await self._typed(update, "a reply", routes.TEXT, Said(text, quoted.message_id))
        elif message.chat.type == Chat.PRIVATE:
            await self._typed(update, "a message", routes.TEXT, Said(text))

    async def _typed(self, update: Update, name: str, route: routes.Route, words: object) -> None:
        """Make a request of a command or other typed message, unless it is stale."""
        message = update.message
        assert message
        age = self._dispatcher.clock.now() - message.date.timestamp()
        if age > STALE_AFTER:
            log.info("Chat %d: passed over a message %d minutes old", message.chat.id, age // 60)
            return
        caller = callers.of_message(message)
        is_by_link = (name, words) == ("/start", links.ADDED)
        if not is_by_link or self._greetings.is_due(caller, message.date, is_start=True):
            await self._dispatcher.handle(Request(name, caller, route, words, _receipt(message)))

    async def _departure(self, update: Update, _: Context) -> None:
        message = update.effective_message
        assert message
        assert message.left_chat_member
        caller, user_id = Caller(message.chat.id), message.left_chat_member.id
        await self._dispatcher.handle(
            Request("a departure", caller, routes.MEMBER_LEFT, user_id, _receipt(message))
        )

    async def _upgrade(self, update: Update, _: Context) -> None:
        if message := update.message:
            old_id = message.migrate_from_chat_id or message.chat.id
            new_id = message.migrate_to_chat_id or message.chat.id
            route = replace(
                routes.UPGRADED, open_to_all=new_id in self._dispatcher.setup.allowed_chats
            )
            await self._dispatcher.handle(Request("an upgrade", Caller(old_id), route, new_id))

    async def _own_status(self, update: Update, context: Context) -> None:
        """The bot has been added to a chat or removed from it, or its rights have changed."""
        change = update.my_chat_member
        assert change
        if change.chat.type == Chat.CHANNEL:
            return
        caller, now = (
            callers.of_user(context.bot, change.chat.id, change.from_user),
            change.new_chat_member,
        )
        is_added = change.old_chat_member.status in _GONE and not caller.private
        if now.status in _GONE:
            self._greetings.forget(caller.chat_id)
            request = Request("a removal", Caller(caller.chat_id), routes.REMOVED)
        elif is_added and self._greetings.is_due(caller, change.date, is_start=False):
            request = Request("/start", caller, routes.ADDED)
        else:
            request = Request("new rights", caller, routes.NEW_RIGHTS)
        await self._dispatcher.handle(request)
        if (now.status in _GONE) != (change.old_chat_member.status in _GONE):
            what = "Removed from" if now.status in _GONE else "Added to"
            log.info("%s chat %s", what, caller.chat_id)

    async def _failed(self, update: object, context: Context) -> None:
        log.error("An update failed", exc_info=context.error)
        assert isinstance(update, Update), "the application runs no jobs or tasks of its own"
        if query := update.callback_query:
            t = texts_for(query.from_user.language_code if query.from_user else None)
            self._answers.give(query.id, toasts.went_wrong(t))


def _receipt(message: Message) -> str:
    return f"message {message.chat.id} {message.message_id} {message.date.timestamp()}"
