"""Telegram's updates, read by python-telegram-bot's handlers and turned into requests."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import (
    Bot,
    Chat,
    ChatMember,
    ChatMemberRestricted,
    Message,
    MessageEntity,
    Update,
    User,
)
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
from bot.dispatch.failures import Postponed
from bot.handlers import routes
from bot.handlers.caller import Caller
from bot.handlers.guests import Said
from bot.screens import buttons, guests, toasts
from bot.screens.texts import texts_for
from bot.watch import Watch
from storage.games import MAIN, Thread

log = logging.getLogger(__name__)
Context = ContextTypes.DEFAULT_TYPE

# After downtime Telegram hands over a day's commands. Whoever typed the old ones has moved on.
STALE_AFTER = 30 * 60
# Not edits, notices or forwards, nor the posts that a linked channel copies into its group.
_TYPED = (
    filters.UpdateType.MESSAGE
    & ~filters.StatusUpdate.ALL
    & ~filters.FORWARDED
    & ~filters.IS_AUTOMATIC_FORWARD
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
        self._postponed: set[int] = set()  # the library hands an error only to its error handler
        self._waiting_since: dict[int, float] = {}
        self.batches = 0  # handled since the start
        from_the_owner = filters.ChatType.PRIVATE & filters.User(owner_id)
        commands = (
            CommandHandler(name, partial(self._command, name), _TYPED) for name in routes.COMMANDS
        )
        application.add_handlers(
            [
                CallbackQueryHandler(self._tap),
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

    async def process(self, batch: Sequence[dict[str, Any]]) -> set[int]:
        """Handle the chats side by side. Returns the ids of the updates that are not saved yet."""
        await self._answers.wait_for_room()
        by_chat: defaultdict[Chat | None, list[Update]] = defaultdict(list)
        for update in filter(None, map(self._read, batch)):
            by_chat[update.effective_chat].append(update)
        unsaved = await asyncio.gather(*map(self._in_order, by_chat.values()))
        self.batches += 1
        return set().union(*unsaved)

    async def _in_order(self, updates: list[Update]) -> set[int]:
        """What follows an unsaved update waits with it, except a tap, which cannot wait."""
        unsaved: set[int] = set()
        for update in updates:
            key = update.update_id
            if unsaved and not update.callback_query:
                self._postponed.add(key)
            else:
                await self._application.process_update(update)
            if key in self._postponed:
                self._postponed.remove(key)
                self._waiting_since.setdefault(key, self._dispatcher.clock.now())
                unsaved.add(key)
            else:
                self._waiting_since.pop(key, None)
        return unsaved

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
            self._answers.give(query.id, t.text("That is an old button"))
            return
        caller = replace(
            _caller(context.bot, message.chat.id, query.from_user), tapped=message.message_id
        )
        if isinstance(message, Message):  # of a deleted one, Telegram gives only the ids
            rows = message.reply_markup.inline_keyboard if message.reply_markup else ()
            is_there = any(each.callback_data == query.data for row in rows for each in row)
            caller = replace(caller, thread=_thread(message), button_is_there=is_there)
        data = buttons.decode(query.data or "")
        name = type(data.action if isinstance(data, buttons.Act) else data).__name__
        route = routes.TAPS.get(type(data), routes.UNKNOWN_BUTTON)
        await self._dispatcher.handle(
            Request(name, caller, route, data, f"tap {query.id}", query.id, can_wait=False)
        )

    async def _command(self, name: str, update: Update, context: Context) -> None:
        await self._typed(update, f"/{name}", routes.COMMANDS[name], " ".join(context.args or ()))

    async def _status(self, update: Update, context: Context) -> None:
        assert update.message
        await self._typed(update, "/status", routes.STATUS, self._watch.vitals())
        owner = _caller(context.bot, update.message.chat.id, update.message.from_user)
        await self._dispatcher.handle(
            Request("the owner's language", owner, routes.OWNERS_LANGUAGE, can_wait=False)
        )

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
        ours = quoted and quoted.from_user and quoted.from_user.id == context.bot.id
        if (
            quoted
            and ours
            and not quoted.reply_markup
            and (quoted.text or "").startswith(guests.SIGN)
        ):
            renaming = next(iter(quoted.parse_entities([MessageEntity.CODE]).values()), None)
            await self._typed(update, "a reply", routes.TEXT, Said(text, True, renaming))
        elif message.chat.type == Chat.PRIVATE:
            await self._typed(update, "a message", routes.TEXT, Said(text))

    async def _typed(self, update: Update, name: str, route: routes.Route, words: object) -> None:
        message = update.message
        assert message
        arrived_at = self._waiting_since.get(update.update_id, self._dispatcher.clock.now())
        age = arrived_at - message.date.timestamp()
        if age > STALE_AFTER:
            log.info("Chat %d: passed over a message %d minutes old", message.chat.id, age // 60)
            return
        # With a sender_chat, `from` is a placeholder that all anonymous senders share.
        user = None if message.sender_chat else message.from_user
        caller = _caller(message.get_bot(), message.chat.id, user)
        as_the_group = message.sender_chat == message.chat  # only an admin can write so
        caller = replace(caller, thread=_thread(message), admin=caller.admin or as_the_group)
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
            request = Request("a mute", Caller(caller.chat_id), routes.MUTED)
        elif change.old_chat_member.status in _GONE and not caller.private:
            request = Request("/start", caller, routes.ADDED)
        else:
            request = Request("new rights", caller, routes.ALLOWED_BACK)
        await self._dispatcher.handle(request)
        if (now.status in _GONE) != (change.old_chat_member.status in _GONE):
            what = "Removed from" if now.status in _GONE else "Added to"
            log.info("%s chat %d", what, caller.chat_id)

    async def _failed(self, update: object, context: Context) -> None:
        if isinstance(context.error, Postponed) and isinstance(update, Update):
            self._postponed.add(update.update_id)
            return
        log.error("An update failed", exc_info=context.error)
        if isinstance(update, Update) and (query := update.callback_query):
            t = texts_for(query.from_user.language_code if query.from_user else None)
            self._answers.give(query.id, toasts.went_wrong(t))


def _receipt(message: Message) -> str:
    return f"message {message.chat.id} {message.message_id} {message.date.timestamp()}"


def _thread(message: Message) -> Thread:
    """Outside a forum every chain of replies is a thread, but only a post's is shown apart.

    A reply to a reply does not say whether its chain began with a post. It is taken for a comment,
    since an answer in that thread is seen in either case.
    """
    thread_id, quoted = message.message_thread_id, message.reply_to_message
    if message.is_topic_message:
        return Thread(thread_id)
    plain_reply = quoted and quoted.message_id == thread_id and not quoted.is_automatic_forward
    if thread_id is None or message.chat.is_forum or plain_reply:
        return MAIN
    return Thread(thread_id, comments=True)


def _caller(bot: Bot, chat_id: int, user: User | None) -> Caller:
    caller = Caller(chat_id, admin=chat_id > 0, from_chat=True, bot_username=bot.username)
    if user is None or user.is_bot:
        return caller
    return replace(caller, user_id=user.id, name=user.first_name, language=user.language_code)
