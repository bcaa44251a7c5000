"""Who is asking, and where, as read from Telegram's objects."""

from dataclasses import replace

from telegram import Bot, CallbackQuery, Message, User

from bot.handlers.caller import THE_CARD, Caller
from storage import cards
from storage.chats import ChatId, Kind
from storage.messages import MAIN, Thread


def of_user(bot: Bot, chat_id: ChatId, user: User | None) -> Caller:
    is_alone = Kind.of(chat_id) is Kind.PRIVATE
    caller = Caller(chat_id, admin=is_alone, from_chat=True, bot_username=bot.username)
    if user is None or user.is_bot:
        return caller
    return replace(caller, user_id=user.id, name=user.first_name, language=user.language_code)


def of_message(message: Message) -> Caller:
    # With a sender_chat, `from` is a placeholder that all anonymous senders share.
    user = None if message.sender_chat else message.from_user
    caller = of_user(message.get_bot(), message.chat.id, user)
    as_the_group = message.sender_chat == message.chat  # only an admin can write as the group
    return replace(
        caller,
        thread=_thread(message, message),
        topics_are_off=not message.chat.is_forum,
        admin=caller.admin or as_the_group,
    )


def of_tap(bot: Bot, query: CallbackQuery) -> Caller | None:
    message, user = query.message, query.from_user
    if inline_id := query.inline_message_id:
        caller = of_user(bot, cards.chat_id_of(inline_id), user)
        return replace(caller, tapped=THE_CARD, inline_id=inline_id)
    if message is None:
        return None
    thread = MAIN
    if isinstance(message, Message):  # for a deleted message, Telegram gives only the ids
        # Reply to the command that the tapped message quotes, if there is one. The tapped message
        # may be a question that is about to be deleted.
        thread = _thread(message, message.reply_to_message or message)
    return replace(
        of_user(bot, message.chat.id, user),
        thread=thread,
        topics_are_off=not message.chat.is_forum,
        tapped=message.message_id,
        button_is_there=query.data in buttons_seen(query),
    )


def buttons_seen(query: CallbackQuery) -> tuple[str | None, ...]:
    markup = query.message.reply_markup if isinstance(query.message, Message) else None
    rows = markup.inline_keyboard if markup else ()
    return tuple(
        str(each.callback_data) if each.callback_data else None for row in rows for each in row
    )


def _thread(message: Message, reply_to: Message) -> Thread:
    """The topic, or the comments on a channel's post, in which to answer this message.

    Outside a forum, Telegram gives every chain of replies a thread id, but its apps show only the
    comments on a post apart from the chat.

    A reply to a reply does not say whether its chain began with a post. It is taken for a comment,
    since an answer in that thread is seen in either case. A message that is in no thread may carry
    its own id as its thread's.
    """
    thread_id, quoted = message.message_thread_id, message.reply_to_message
    if message.is_topic_message:
        return Thread(thread_id)
    plain_reply = quoted and quoted.message_id == thread_id and not quoted.is_automatic_forward
    if thread_id in (None, message.message_id) or message.chat.is_forum or plain_reply:
        return MAIN
    return Thread(thread_id, comments=True, reply_to=reply_to.message_id)
