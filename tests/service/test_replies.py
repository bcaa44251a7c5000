"""Messages that are not boards reach those whom they are for."""

import pytest

from bot.demo.standin import ApiError
from tests.stage import Stage


@pytest.mark.parametrize(
    ("command", "answer"), [("/forgetme", "Anna, erase"), ("/join", "You are")]
)
@pytest.mark.parametrize("refusals", [1, 100])
async def test_a_reply_that_is_refused_for_no_known_reason_is_tried_once_more(
    tmp_path, command, answer, refusals
):
    attempts = []

    async def refuse(call, _):
        if call.method == "sendMessage":
            attempts.append(call)
            if len(attempts) <= refusals:
                raise ApiError.bad_request("SOMETHING_NEW")

    async with Stage(tmp_path) as stage:
        anna = stage.group().person("Anna")
        await anna.says("/newgame")
        stage.telegram.hook = refuse
        assert (await anna.says(command)).startswith(answer) == (refusals == 1)
        assert len(attempts) == 2


async def test_a_call_reaches_everybody_though_somebody_joins_between_its_messages(tmp_path):
    async with Stage(tmp_path, pace=20) as stage:
        group = stage.group()
        host, *others = (group.person(f"Player {number}") for number in range(8))
        await host.says("/newgame")
        for human in others:
            await human.taps("🙋")
        await stage.wait(3600)
        await host.says("/newgame")
        for _ in range(2):  # so that the calls have to wait for the budget
            await host.says("/help")
        await host.taps("📣")
        while not group.last.mentions:
            await stage.wait(0.5)
        await group.enter(group.last.mentions[0]).taps("🙋", group.last)
        await stage.wait(30)
        called = {person for message in group.said for person in message.mentions}
        assert called == {human.person for human in others}
