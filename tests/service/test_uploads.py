"""A file reaches the chat, and Telegram's reply comes too late or not at all."""

import pytest

from tests.service.faults import AFTER, BEFORE, failing_calls

pytestmark = pytest.mark.may_log("will try again")
UPLOADS = ("sendPhoto", "sendDocument")


def files(group):
    return [each for each in group.said if each.photo or each.document]


@pytest.fixture
async def almost_over(group, anna, boris):
    await group.start_game(anna, boris, tokens=5, dice="MMMMCCCC " * 3)
    for player in (anna, boris):
        await player.taps("✋")


def lose_replies(stage):
    stage.telegram.hook = failing_calls(lambda call: AFTER if call.method in UPLOADS else None)


async def test_a_picture_that_is_never_confirmed_is_sent_twice_at_most(stage, group, anna):
    lose_replies(stage)
    await anna.says("/rules")
    await stage.wait(60)
    assert len(files(group)) == 2
    assert [each.text for each in group.said] == [group.last.text] * 3


@pytest.mark.usefixtures("almost_over")
async def test_an_ending_whose_picture_is_never_confirmed_comes_as_text(stage, group, anna):
    lose_replies(stage)
    await anna.taps("✋")
    await stage.wait(200)
    assert (len(files(group)) <= 2, group.is_over, group.board.photo) == (True, True, None)
    assert await anna.taps("🔁") == "One more game!"


@pytest.mark.usefixtures("almost_over")
async def test_a_record_is_sent_twice_at_most_each_time_that_it_is_asked_for(stage, group, anna):
    await anna.taps("✋")
    lose_replies(stage)
    for _ in range(2):
        before = len(group.said)
        await anna.says("/record")
        await stage.wait(200)
        assert [bool(each.document) for each in group.said[before:]] == [True, True]


async def test_an_upload_that_has_surely_failed_is_tried_until_it_arrives(stage, group, anna):
    stage.telegram.hook = failing_calls(lambda call: BEFORE if call.method in UPLOADS else None)
    await anna.says("/rules")
    await stage.wait(30)
    stage.telegram.hook = None
    await stage.wait(30)
    assert files(group) == group.said != []
