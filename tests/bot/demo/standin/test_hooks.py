import asyncio

import aiohttp
import pytest

from bot.demo.standin import ApiError, DroppedConnection
from tests.bot.demo.standin.client import eventually


async def test_the_log_holds_each_call_with_its_time_and_outcome(telegram, bot, group, clock):
    await bot.send(group, "Hi")
    await bot.refusal("sendMessage", chat_id=group.id, text="")
    assert [(c.method, c.chat, c.params["text"], c.time, c.status) for c in telegram.calls] == [
        ("sendMessage", group.id, "Hi", clock.now, 200),
        ("sendMessage", group.id, "", clock.now, 400),
    ]


@pytest.mark.parametrize("error", [ApiError.outage(), ApiError.flood(7)])
async def test_a_call_can_fail_before_it_takes_effect(telegram, bot, group, error):
    async def fail(call, take_effect):
        raise error

    telegram.hook = fail
    reply = await bot.reply("sendMessage", chat_id=group.id, text="Hi")
    assert (reply["error_code"], group.messages) == (error.status, [])


async def test_a_reply_can_be_lost_after_the_call_took_effect(telegram, bot, group):
    async def lose_reply(call, take_effect):
        await take_effect()
        raise DroppedConnection

    telegram.hook = lose_reply
    with pytest.raises(aiohttp.ClientConnectionError):
        await bot.send(group)
    assert (len(group.messages), telegram.calls[-1].status) == (1, 0)


async def test_a_held_call_takes_effect_even_if_its_caller_gave_up(telegram, bot, group):
    held, released = asyncio.Event(), asyncio.Event()

    async def hold(call, take_effect):
        if call.method == "sendMessage":
            held.set()
            await released.wait()

    telegram.hook = hold
    poll = asyncio.create_task(bot.call("getUpdates", timeout=50))
    await eventually(lambda: telegram.quiet)
    send = asyncio.create_task(bot.send(group))
    await held.wait()
    send.cancel()
    await eventually(lambda: telegram.calls[-1].status == 0)
    assert not telegram.quiet
    released.set()
    await eventually(lambda: telegram.quiet)
    assert len(group.messages) == 1
    poll.cancel()


async def test_a_watcher_hears_of_changes_until_it_stops(telegram, bot, group, anna):
    changes = []
    unwatch = telegram.watch(changes.append)
    board = await bot.send(group)
    tap = group.tap(anna, board, "roll")
    await bot.call("answerCallbackQuery", callback_query_id=tap.id)
    await bot.call("editMessageText", chat_id=group.id, message_id=board.id, text="New")
    unwatch()
    await bot.send(group)
    assert changes == [board, tap, board]
