from unittest.mock import AsyncMock, Mock

import pytest
from telegram.error import BadRequest

from bot.delivery.uploads import Uploads
from bot.screens.screen import Screen, bold
from storage.messages import MAIN

RULES = Screen(bold("Rules"), photo=b"a picture", stock=True)


async def send_the_rules(file_id, answer):
    """`file_id` is the one that is saved, and `answer` is Telegram's to each photo."""
    bot = AsyncMock(**{"send_message.return_value.message_id": 7})
    bot.send_photo.side_effect = [answer] * 2
    database = AsyncMock(**{"read.return_value": file_id})
    await Uploads(bot, database, -1).send(RULES, MAIN)
    return bot, database


async def test_a_rejected_upload_is_not_repeated_and_its_text_goes_alone():
    bot, _ = await send_the_rules(None, BadRequest("SOMETHING_NEW"))
    assert (bot.send_photo.call_count, bot.send_message.call_count) == (1, 1)


@pytest.mark.parametrize(
    ("file_id", "sizes", "is_saved"), [(None, 1, True), ("known", 1, False), (None, 0, False)]
)
async def test_a_pictures_id_is_saved_when_an_upload_brings_one(file_id, sizes, is_saved):
    _, database = await send_the_rules(file_id, Mock(message_id=7, photo=[Mock()] * sizes))
    assert database.write.called == is_saved
