"""A send whose reply is lost is made again, and leaves a copy of which the bot knows nothing."""

import pytest

from tests.service.faults import AFTER, once


@pytest.mark.parametrize("sign", ["🙋", "⚖️", "❓"])
async def test_a_copy_of_the_lobby_goes_whichever_button_is_tapped(
    stage, group, anna, caplog, sign
):
    stage.telegram.hook = once("sendMessage", AFTER)
    await anna.says("/newgame")
    await stage.wait(1)
    copy, lobby = group.said
    assert "will try again" in caplog.text
    await anna.taps(sign, copy)
    assert copy.deleted
    assert not lobby.deleted
