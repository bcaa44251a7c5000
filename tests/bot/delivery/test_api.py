from unittest.mock import AsyncMock

import pytest

from bot.delivery import api
from bot.screens.prompts import plain_message
from storage.messages import Thread


async def parameters_of_a_send(thread):
    bot = AsyncMock(**{"send_message.return_value.message_id": 99})
    await api.send(bot, -1, plain_message("Hello"), thread)
    return bot.send_message.call_args.kwargs


async def test_a_message_for_a_topic_names_it_and_replies_to_nothing():
    sent = await parameters_of_a_send(Thread(7))
    assert (sent["message_thread_id"], sent.get("reply_parameters")) == (7, None)


@pytest.mark.parametrize(("comment", "target"), [(12, 12), (None, 7)])
async def test_a_comment_replies_to_the_saved_comment_or_else_to_the_post(comment, target):
    """The games of older databases have no saved comment."""
    sent = await parameters_of_a_send(Thread(7, comments=True, reply_to=comment))
    assert sent["reply_parameters"].message_id == target
