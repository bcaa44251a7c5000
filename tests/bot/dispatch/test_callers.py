from unittest.mock import Mock

import pytest
from telegram import CallbackQuery, Chat, Message, User

from bot.dispatch import callers
from storage.messages import MAIN

BOT, ANNA = Mock(), User(1, "Anna", is_bot=False)
SUPERGROUP, FORUM = Chat(-1, Chat.SUPERGROUP), Chat(-1, Chat.SUPERGROUP, is_forum=True)


def message(message_id, chat=SUPERGROUP, *, thread=None, quotes=None):
    quoted = quotes and message(quotes, chat)
    made = Message(message_id, None, chat, ANNA, message_thread_id=thread, reply_to_message=quoted)
    made.set_bot(BOT)
    return made


def test_another_bot_is_not_a_person():
    assert callers.of_user(BOT, -1, User(2, "Group", is_bot=True)).user_id is None


def test_a_person_is_the_admin_of_their_private_chat():
    assert callers.of_message(message(9, Chat(ANNA.id, Chat.PRIVATE))).admin


@pytest.mark.parametrize(
    ("said", "is_a_comment"),
    [
        (message(9), False),
        (message(9, thread=5, quotes=5), False),
        (message(9, thread=5, quotes=7), True),
        (message(9, FORUM, thread=5, quotes=7), False),
    ],
    ids=["no reply", "a reply", "a reply to a reply", "the same in a forum's General topic"],
)
def test_a_message_is_taken_for_a_comment_only_if_it_may_be_one(said, is_a_comment):
    assert (callers.of_message(said).thread != MAIN) == is_a_comment


@pytest.mark.parametrize(("quotes", "reply_to"), [(7, 7), (None, 9)])
def test_a_tap_among_comments_is_answered_under_the_quoted_command_if_there_is_one(
    quotes, reply_to
):
    tap = CallbackQuery("1", ANNA, "1", message(9, thread=5, quotes=quotes))
    assert callers.of_tap(BOT, tap).thread.reply_to == reply_to
