"""`make test-telegram`, tried against a stand-in that runs outside the runner's process."""

import asyncio
import os
import sys
from asyncio.subprocess import PIPE, STDOUT
from itertools import pairwise
from pathlib import Path

import pytest

from bot.demo.standin import ApiError, DroppedConnection, Message, StandIn

ONE_TEST = ("-k", "test_an_edit_without_markup")


@pytest.fixture
async def telegram():
    async with StandIn(calls_per_minute=0) as telegram:
        yield telegram


@pytest.fixture
def group(telegram):
    return telegram.group("Spare", supergroup=True)


async def run(telegram, typed, *arguments):
    token = telegram.token + "/test" * telegram.test_environment
    settings = {"TELEGRAM_API_URL": telegram.url, "TELEGRAM_BOT_TOKEN": token}
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.contract", "--pause=0", *arguments),
        cwd=Path(__file__).parents[1],
        env={**os.environ, **settings, "PYTEST_ADDOPTS": "-p no:cacheprovider", "PYTHONUTF8": "1"},
        stdin=PIPE,
        stdout=PIPE,
        stderr=STDOUT,
    )
    output = (await process.communicate(typed.encode()))[0].decode()
    assert telegram.token.partition(":")[2] not in output
    return process.returncode, output


async def test_it_posts_what_it_said_and_tidies_up(telegram, group):
    posted = set()
    telegram.watch(lambda change: isinstance(change, Message) and posted.add(change.id))
    status, output = await run(telegram, f"{group.id}\ny\n")
    assert status == 0, output
    assert f"posts {len(posted)} messages" in output
    assert f"makes {len(telegram.calls)} calls" in output
    assert group.messages == []


async def test_it_runs_in_the_test_environment(telegram, group):
    telegram.test_environment = True
    status, output = await run(telegram, f"{group.id}\ny\n", "-k", "test_sizes")
    assert status == 0, output
    assert telegram.calls


@pytest.mark.parametrize("typed", ["{id}\n\n", "{id}\n", "42\ny\n"])
async def test_it_makes_no_call_without_a_group_and_a_yes(telegram, group, typed):
    status, output = await run(telegram, typed.format(id=group.id))
    assert (status, telegram.calls) == (1, [])
    assert "Traceback" not in output


async def test_it_stops_at_once_where_the_bot_cannot_post(telegram, group):
    group.remove_bot()
    status, output = await run(telegram, f"{group.id}\ny\n")
    assert (status, len(telegram.calls)) == (1, 1)
    assert "Check the token and the group: Forbidden: bot was kicked" in output


@pytest.mark.parametrize(("failures", "left"), [(1, 0), (2, 1)])
async def test_tidying_up_is_tried_again_and_leftovers_are_told(telegram, group, failures, left):
    async def drop_deletes(call, take_effect):
        deletes = [each for each in telegram.calls if each.method == "deleteMessage"]
        if call in deletes[:failures]:
            raise DroppedConnection

    telegram.hook = drop_deletes
    _, output = await run(telegram, f"{group.id}\ny\n", *ONE_TEST)
    assert len(group.messages) == output.count("left in the group, for you to delete: 1") == left


async def test_it_keeps_its_pace_and_sits_out_a_flood_wait(telegram, group):
    async def flood_once(call, take_effect):
        if call is telegram.calls[0]:
            raise ApiError.flood(1)

    telegram.hook = flood_once
    status, _ = await run(telegram, f"{group.id}\ny\n", "--pause=0.1", *ONE_TEST)
    waited, *paused = (later.time - call.time for call, later in pairwise(telegram.calls))
    assert (status, waited > 0.9, min(paused) > 0.09) == (0, True, True)


@pytest.mark.parametrize("is_dropped", [True, False])
async def test_a_failure_hides_the_token_and_still_tidies_up(telegram, group, is_dropped):
    async def fail_edits(call, take_effect):
        if call.method == "editMessageText":
            raise DroppedConnection if is_dropped else ApiError(502, f"No /bot{telegram.token}")

    telegram.hook = fail_edits
    status, output = await run(telegram, f"{group.id}\ny\n", "--showlocals", *ONE_TEST)
    assert (status, group.messages) == (1, [])
    assert ("got no reply" if is_dropped else "No /bot<token>") in output
