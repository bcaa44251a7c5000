"""Read python-telegram-bot's updates as errands."""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

from telegram import Bot, Chat, ChatMember, ChatMemberRestricted, Message, Update, User
from telegram.ext import (
    Application,
    CallbackContext,
    CallbackQueryHandler,
    ChatMemberHandler,
    CommandHandler,
    MessageHandler,
    filters,
)

from bot.dispatch import Dispatch, Request, tapped
from bot.handlers import lobby, membership
from bot.handlers.caller import Caller
from bot.handlers.response import Response, refuse
from bot.handlers.room import Room
from bot.handlers.routes import COMMANDS, OPEN_TO_ALL, TAPS, TAPS_THAT_ONLY_READ, Command
from bot.screens import buttons, prompts, toasts
from bot.screens.texts import texts_for
from rules.table.refusal import Refusal

log = logging.getLogger(__name__)
Context = CallbackContext[Any, Any, Any, Any]

# After downtime Telegram hands over a day's commands. Whoever typed the old ones has moved on.
STALE_AFTER = 30 * 60
# Not edits, and not a linked channel's posts, which Telegram copies into its group.
_TYPED = filters.UpdateType.MESSAGE & ~filters.IS_AUTOMATIC_FORWARD
_GONE = {ChatMember.LEFT, ChatMember.BANNED}


def wire(application: Application[Any, Any, Any, Any, Any, Any], dispatch: Dispatch) -> None:
    status = filters.StatusUpdate
    application.add_handlers(
        [
            CallbackQueryHandler(partial(_tap, dispatch)),
            *(CommandHandler(c.name, partial(_command, dispatch, c), _TYPED) for c in COMMANDS),
            MessageHandler(_TYPED & filters.TEXT & ~filters.COMMAND, partial(_text, dispatch)),
            MessageHandler(status.MIGRATE | status.LEFT_CHAT_MEMBER, partial(_notice, dispatch)),
            ChatMemberHandler(partial(_own_status, dispatch), ChatMemberHandler.MY_CHAT_MEMBER),
        ]
    )
    application.add_error_handler(partial(_failed, dispatch))


async def _tap(dispatch: Dispatch, update: Update, context: Context) -> None:
    query = update.callback_query
    assert query
    message = tapped.of(query)
    if message is None:
        t = texts_for(query.from_user.language_code)
        dispatch.answers.give(query.id, t.text("That is an old button. Use the newest message."))
        return
    caller = _caller(context.bot, message.chat_id, query.from_user, message.thread_id)
    request = buttons.decode(query.data or "")
    handler = TAPS.get(type(request), _unknown_button)
    errand = Request(
        replace(caller, tapped=message.message_id, button_is_there=message.has_the_button),
        type(request.action if isinstance(request, buttons.Act) else request).__name__,
        lambda room: handler(room, request),
        receipt=None if isinstance(request, TAPS_THAT_ONLY_READ) else f"tap {query.id}",
        query_id=query.id,
        open_to_all=handler in OPEN_TO_ALL,
    )
    await dispatch.handle(errand)


async def _command(dispatch: Dispatch, command: Command, update: Update, context: Context) -> None:
    message, words = update.message, " ".join(context.args or ())
    if message and _is_fresh(dispatch, message):
        errand = Request(
            _sender(context.bot, message),
            f"/{command.name}",
            lambda room: command.handle(room, words),
            receipt=None if command.only_reads else _receipt(message),
            open_to_all=command.handle in OPEN_TO_ALL,
        )
        await dispatch.handle(errand)


async def _text(dispatch: Dispatch, update: Update, context: Context) -> None:
    """In a group, only the answer to our question: a bot that is an admin hears the whole chat."""
    message = update.message
    assert message
    quoted = message.reply_to_message
    ours = quoted and quoted.from_user and quoted.from_user.id == context.bot.id
    answers = quoted and ours and (quoted.text or "").startswith(prompts.GUEST_SIGN)
    if (answers or message.chat.type == Chat.PRIVATE) and _is_fresh(dispatch, message):
        handle = partial(lobby.name_guest, text=message.text or "")
        caller = _sender(context.bot, message)
        await dispatch.handle(Request(caller, "a reply", handle, _receipt(message), asked=False))


async def _notice(dispatch: Dispatch, update: Update, context: Context) -> None:
    message = update.message
    if message is None:
        return
    here, caller = message.chat.id, Caller(message.chat.id)
    if gone := message.left_chat_member:
        handle = partial(membership.member_left, user_id=gone.id)
        errand = Request(caller, "a departure", handle, _receipt(message), asked=False)
    else:
        old_id, new_id = message.migrate_from_chat_id or here, message.migrate_to_chat_id or here
        handle = partial(membership.upgraded, old_id=old_id, new_id=new_id)
        listed = new_id in dispatch.allowed
        errand = Request(Caller(old_id), "an upgrade", handle, asked=False, open_to_all=listed)
    await dispatch.handle(errand)


async def _own_status(dispatch: Dispatch, update: Update, context: Context) -> None:
    change = update.my_chat_member
    if change is None or change.chat.type == Chat.CHANNEL:
        return
    caller, now = _caller(context.bot, change.chat.id, change.from_user), change.new_chat_member
    if now.status in _GONE or (isinstance(now, ChatMemberRestricted) and not now.can_send_messages):
        errand = Request(Caller(caller.chat_id), "a mute", membership.shut_out, asked=False)
    elif change.old_chat_member.status in _GONE and not caller.private:
        errand = Request(caller, "/start", membership.added)
    else:
        errand = Request(caller, "new rights", membership.allowed_back, asked=False)
    await dispatch.handle(errand)


async def _failed(dispatch: Dispatch, update: object, context: Context) -> None:
    log.error("An update failed", exc_info=context.error)
    if isinstance(update, Update) and (query := update.callback_query):
        t = texts_for(query.from_user.language_code if query.from_user else None)
        dispatch.answers.give(query.id, toasts.went_wrong(t))


def _unknown_button(room: Room, _: object) -> Response:
    return refuse(room, Refusal.OLD_BUTTON)


def _is_fresh(dispatch: Dispatch, message: Message) -> bool:
    age = dispatch.play.clock.now() - message.date.timestamp()
    if age > STALE_AFTER:
        log.info("Chat %d: passed over a message %d minutes old", message.chat.id, age // 60)
    return age <= STALE_AFTER


def _receipt(message: Message) -> str:
    return f"message {message.chat.id} {message.message_id} {message.date.timestamp()}"


def _sender(bot: Bot, message: Message) -> Caller:
    # With a sender_chat, `from` is a placeholder that all anonymous senders share.
    user = None if message.sender_chat else message.from_user
    thread_id = message.message_thread_id if message.is_topic_message else None
    return _caller(bot, message.chat.id, user, thread_id)


def _caller(bot: Bot, chat_id: int, user: User | None, thread_id: int | None = None) -> Caller:
    person = user if user and not user.is_bot else None
    return Caller(
        chat_id,
        person.id if person else None,
        person.first_name if person else "",
        person.language_code if person else None,
        thread_id,
        from_chat=True,
        bot_username=bot.username,
    )
