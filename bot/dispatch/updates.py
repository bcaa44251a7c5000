"""Telegram's updates, read by python-telegram-bot's handlers and turned into requests."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import Bot, Chat, ChatMember, ChatMemberRestricted, Message, Update, User
from telegram.ext import (
    Application,
    CallbackQueryHandler,
    ChatMemberHandler,
    CommandHandler,
    ContextTypes,
    MessageHandler,
    filters,
)

from bot.dispatch.dispatcher import Dispatcher, Request
from bot.handlers import routes
from bot.handlers.caller import Caller
from bot.screens import buttons, prompts, toasts
from bot.screens.texts import texts_for

log = logging.getLogger(__name__)
Context = ContextTypes.DEFAULT_TYPE

# After downtime Telegram hands over a day's commands. Whoever typed the old ones has moved on.
STALE_AFTER = 30 * 60
# Not edits, and not a linked channel's posts, which Telegram copies into its group.
_TYPED = filters.UpdateType.MESSAGE & ~filters.IS_AUTOMATIC_FORWARD
_GONE = {ChatMember.LEFT, ChatMember.BANNED}


class Updates:
    def __init__(
        self, application: Application[Any, Any, Any, Any, Any, Any], dispatcher: Dispatcher
    ) -> None:
        self._application, self._dispatcher = application, dispatcher
        self._answers = dispatcher.answers
        commands = (
            CommandHandler(name, partial(self._command, name), _TYPED) for name in routes.COMMANDS
        )
        application.add_handlers(
            [
                CallbackQueryHandler(self._tap),
                *commands,
                MessageHandler(_TYPED & filters.TEXT & ~filters.COMMAND, self._text),
                MessageHandler(filters.StatusUpdate.LEFT_CHAT_MEMBER, self._departure),
                MessageHandler(filters.StatusUpdate.MIGRATE, self._upgrade),
                ChatMemberHandler(self._own_status, ChatMemberHandler.MY_CHAT_MEMBER),
            ]
        )
        application.add_error_handler(self._failed)

    async def process(self, batch: Sequence[dict[str, Any]]) -> None:
        """Handle the chats side by side, and each chat's updates in order, until all are saved."""
        await self._answers.keep_up()
        by_chat: defaultdict[Chat | None, list[Update]] = defaultdict(list)
        for update in filter(None, map(self._read, batch)):
            by_chat[update.effective_chat].append(update)
        await asyncio.gather(*map(self._in_order, by_chat.values()))

    async def _in_order(self, updates: list[Update]) -> None:
        for update in updates:
            await self._application.process_update(update)

    def _read(self, raw: dict[str, Any]) -> Update | None:
        try:
            return Update.de_json(raw, self._application.bot)
        except Exception as error:
            # Only its kind is logged, since the rest could quote a name or a message.
            log.error("Update %r cannot be read (%s)", raw.get("update_id"), type(error).__name__)
        query = raw.get("callback_query")
        if isinstance(query, dict) and isinstance(query.get("id"), str):
            self._answers.give(query["id"], toasts.went_wrong(texts_for(None)))
        return None

    async def _tap(self, update: Update, context: Context) -> None:
        query = update.callback_query
        assert query
        message, t = query.message, texts_for(query.from_user.language_code)
        if message is None:
            self._answers.give(query.id, t.text("That is an old button. Use the newest message."))
            return
        caller = replace(
            _caller(context.bot, message.chat.id, query.from_user), tapped=message.message_id
        )
        if isinstance(message, Message):  # of a deleted one, Telegram gives only the ids
            rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
            is_there = any(each.callback_data == query.data for row in rows for each in row)
            caller = replace(caller, thread_id=_topic(message), button_is_there=is_there)
        data = buttons.decode(query.data or "")
        name = type(data.action if isinstance(data, buttons.Act) else data).__name__
        route = routes.TAPS.get(type(data), routes.UNKNOWN_BUTTON)
        await self._dispatcher.handle(
            Request(name, caller, route, data, f"tap {query.id}", query.id)
        )

    async def _command(self, name: str, update: Update, context: Context) -> None:
        await self._typed(update, f"/{name}", routes.COMMANDS[name], " ".join(context.args or ()))

    async def _text(self, update: Update, context: Context) -> None:
        """A bot that is an admin hears the whole group, but heeds only answers to its question."""
        message = update.message
        assert message
        quoted = message.reply_to_message
        ours = quoted and quoted.from_user and quoted.from_user.id == context.bot.id
        answers = quoted and ours and (quoted.text or "").startswith(prompts.GUEST_SIGN)
        if answers or message.chat.type == Chat.PRIVATE:
            await self._typed(update, "a reply", routes.TEXT, message.text or "")

    async def _typed(self, update: Update, name: str, route: routes.Route, words: str) -> None:
        message = update.message
        assert message
        age = self._dispatcher.clock.now() - message.date.timestamp()
        if age > STALE_AFTER:
            log.info("Chat %d: passed over a message %d minutes old", message.chat.id, age // 60)
            return
        # With a sender_chat, `from` is a placeholder that all anonymous senders share.
        user = None if message.sender_chat else message.from_user
        caller = _caller(message.get_bot(), message.chat.id, user)
        caller = replace(caller, thread_id=_topic(message))
        await self._dispatcher.handle(Request(name, caller, route, words, _receipt(message)))

    async def _departure(self, update: Update, _: Context) -> None:
        if (message := update.message) and (gone := message.left_chat_member):
            caller, route = Caller(message.chat.id), routes.MEMBER_LEFT
            await self._dispatcher.handle(
                Request("a departure", caller, route, gone.id, _receipt(message))
            )

    async def _upgrade(self, update: Update, _: Context) -> None:
        if message := update.message:
            old_id = message.migrate_from_chat_id or message.chat.id
            new_id = message.migrate_to_chat_id or message.chat.id
            route = replace(routes.UPGRADED, open_to_all=new_id in self._dispatcher.allowed)
            await self._dispatcher.handle(Request("an upgrade", Caller(old_id), route, new_id))

    async def _own_status(self, update: Update, context: Context) -> None:
        change = update.my_chat_member
        if change is None or change.chat.type == Chat.CHANNEL:
            return
        caller, now = _caller(context.bot, change.chat.id, change.from_user), change.new_chat_member
        muted = isinstance(now, ChatMemberRestricted) and not now.can_send_messages
        if now.status in _GONE or muted:
            request = Request("a mute", Caller(caller.chat_id), routes.SHUT_OUT)
        elif change.old_chat_member.status in _GONE and not caller.private:
            request = Request("/start", caller, routes.ADDED)
        else:
            request = Request("new rights", caller, routes.ALLOWED_BACK)
        await self._dispatcher.handle(request)

    async def _failed(self, update: object, context: Context) -> None:
        log.error("An update failed", exc_info=context.error)
        if isinstance(update, Update) and (query := update.callback_query):
            t = texts_for(query.from_user.language_code if query.from_user else None)
            self._answers.give(query.id, toasts.went_wrong(t))


def _receipt(message: Message) -> str:
    return f"message {message.chat.id} {message.message_id} {message.date.timestamp()}"


def _topic(message: Message) -> int | None:
    return message.message_thread_id if message.is_topic_message else None


def _caller(bot: Bot, chat_id: int, user: User | None) -> Caller:
    caller = Caller(chat_id, from_chat=True, bot_username=bot.username)
    if user is None or user.is_bot:
        return caller
    return replace(caller, user_id=user.id, name=user.first_name, language=user.language_code)
