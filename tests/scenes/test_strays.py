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


@pytest.mark.may_log("will try again")
@pytest.mark.parametrize("is_called_off", [False, True])
async def test_a_name_for_a_copy_of_a_question_that_has_gone_is_told_that_it_is_late(
    stage, group, anna, is_called_off
):
    await anna.says("/newgame")
    lobby = group.board
    stage.telegram.hook = once("sendMessage", AFTER)
    await anna.taps("🧒")
    await stage.wait(1)
    _, copy, _ = group.said
    if is_called_off:
        await anna.says("/endgame")
        await anna.taps("Yes")
    else:
        for label in ("🤖", "▶️"):
            await anna.taps(label, lobby)
    assert await anna.says("Misha", reply_to=copy) == "Guests are seated before a game starts."
    assert copy.deleted
