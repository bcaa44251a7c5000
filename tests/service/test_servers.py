"""Servers and proxies that do not behave as Telegram's own does on a good day."""

from itertools import pairwise

import pytest

from bot.demo.standin import ApiError

REFUSALS = [
    (ApiError.bad_api_id(), "TELEGRAM_API_URL"),
    (ApiError.logged_out(), "ten minutes"),
    (ApiError(401, "Unauthorized: SESSION_EXPIRED"), ""),
]


def polls(telegram):
    return [call for call in telegram.calls if call.method == "getUpdates"]


async def test_empty_polls_start_half_a_second_apart(stage, anna):
    stage.telegram.answer_polls_at_once()
    stage.telegram.calls.clear()
    stage.telegram.end_poll()
    await stage.wait(5)
    gaps = [later.time - poll.time for poll, later in pairwise(polls(stage.telegram))]
    assert gaps == pytest.approx([0.5] * 8, abs=0.001)
    await anna.says("/help")
    await stage.wait(0.5)
    assert "/newgame" in anna.place.last.text


async def test_no_pause_follows_a_poll_that_brought_news_or_waited_its_time(stage, anna):
    await stage.wait(5)
    assert await anna.says("/help")
    assert await anna.says("/rules")


@pytest.mark.parametrize(
    ("refusal", "cure"),
    [*REFUSALS, (ApiError.forbidden("BOT_FROZEN"), ""), (ApiError.bad_request("Try later"), "")],
    ids=str,
)
async def test_a_check_gives_telegrams_own_words(program, telegram, refusal, cure):
    telegram.refuse_all(refusal)
    status, _, err = await program.run("run", "--check", TELEGRAM_BOT_TOKEN=telegram.token)
    [line], words = err.splitlines(), refusal.description.removeprefix("Bad Request: ")
    assert (status, words in line, cure in line) == (1, True, True)
    assert "TELEGRAM_BOT_TOKEN" not in line
    assert "TELEGRAM_PROXY" not in line


async def test_a_refusal_that_quotes_the_token_is_passed_on_without_it(program, telegram):
    telegram.refuse_all(ApiError(401, f"No access to /bot{telegram.token}/getMe"))
    _, _, err = await program.run("run", "--check", TELEGRAM_BOT_TOKEN=telegram.token)
    assert '"No access to /bot<token>/getMe"' in err


@pytest.mark.parametrize("at_the_start", [True, False])
@pytest.mark.parametrize(("refusal", "cure"), REFUSALS, ids=str)
async def test_a_bot_that_is_not_served_says_why_and_goes_on_afterwards(
    stage, group, anna, boris, caplog, refusal, cure, at_the_start
):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    if at_the_start:
        await stage.stop()
    stage.telegram.refuse_all(refusal)
    if at_the_start:
        await stage.start()
    await stage.wait(60)
    [line] = caplog.messages
    assert (refusal.description in line, cure in line, "PROXY" in line) == (True, True, False)
    stage.telegram.refuse_all(None)
    await stage.wait(10)
    assert await anna.taps("✋") == "🍕 You take 1 token!"
