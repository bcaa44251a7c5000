import asyncio
from types import SimpleNamespace

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.bot.demo.standin.client import eventually


def texts(updates):
    return [update["message"]["text"] for update in updates]


async def parked_poll(telegram, bot):
    poll = asyncio.create_task(bot.reply("getUpdates", timeout=50))
    await eventually(lambda: telegram.quiet)
    return poll


@pytest.fixture
async def site():
    """A webhook that refuses as many requests as `failures` says, and keeps the rest."""
    site = SimpleNamespace(failures=0, updates=[], secrets=set())

    async def receive(request):
        site.secrets.add(request.headers.get("X-Telegram-Bot-Api-Secret-Token"))
        if site.failures:
            site.failures -= 1
            raise web.HTTPServiceUnavailable
        site.updates.append(await request.json())
        return web.Response()

    app = web.Application()
    app.router.add_post("/hook", receive)
    async with TestServer(app) as server:
        site.root = f"http://127.0.0.1:{server.port}"
        yield site


async def test_an_update_comes_again_until_it_is_confirmed(bot, group, anna):
    for text in ("/a", "/b", "/c"):
        group.say(anna, text)
    first = await bot.call("getUpdates", limit=2)
    assert texts(first) == ["/a", "/b"]
    assert await bot.call("getUpdates", limit=2) == first
    assert texts(await bot.call("getUpdates", offset=first[1]["update_id"])) == ["/b", "/c"]
    assert texts(await bot.call("getUpdates", offset=-1)) == ["/c"]


async def test_a_parked_poll_wakes_for_an_update(telegram, bot):
    poll = await parked_poll(telegram, bot)
    telegram.push({"message": {"text": "raw"}})
    assert not telegram.quiet
    assert texts((await poll)["result"]) == ["raw"]


async def test_a_poll_whose_bot_is_gone_is_no_longer_parked(telegram, bot):
    (await parked_poll(telegram, bot)).cancel()
    await eventually(lambda: not telegram.quiet)
    assert telegram.calls[-1].method == "getUpdates"


async def test_allowed_updates_stay_in_force_when_omitted(bot, group, anna):
    await bot.call("getUpdates", allowed_updates=["message"])
    await bot.call("getUpdates")
    group.edit(group.say(anna, "/a"), "/b")
    assert texts(await bot.take_updates()) == ["/a"]


async def test_taps_expire_long_before_messages(bot, group, anna, clock):
    group.tap(anna, group.say(anna, "/a"), "roll")
    clock.now += 151
    assert texts(await bot.call("getUpdates")) == ["/a"]
    clock.now += 24 * 3600
    assert await bot.call("getUpdates") == []


async def test_a_second_poller_ends_the_first(telegram, bot):
    poll = await parked_poll(telegram, bot)
    await bot.call("getUpdates")
    assert (await poll)["description"].startswith("Conflict: terminated by other getUpdates")


async def test_a_revoked_token_ends_the_poll_and_all_that_follows(telegram, bot):
    poll = await parked_poll(telegram, bot)
    telegram.revoke_token()
    assert (await poll)["error_code"] == 401
    assert await bot.refusal("getMe") == "Unauthorized"


async def test_a_webhook_shuts_polling_out_until_it_is_deleted(telegram, bot, site):
    poll = await parked_poll(telegram, bot)
    await bot.call("setWebhook", url=f"{site.root}/hook")
    assert (await poll)["description"] == "Conflict: terminated by setWebhook request"
    assert "while webhook is active" in await bot.refusal("getUpdates")
    assert (await bot.call("getWebhookInfo"))["url"] == f"{site.root}/hook"
    await bot.call("deleteWebhook")
    assert await bot.call("getUpdates") == []


async def test_a_webhook_is_retried_in_order_with_its_secret(telegram, bot, group, anna, site):
    site.failures = 3
    group.say(anna, "/before")
    await bot.call("setWebhook", url=f"{site.root}/hook", secret_token="s3cret")
    group.say(anna, "/after")
    await eventually(lambda: telegram.quiet)
    assert (texts(site.updates), site.secrets) == (["/before", "/after"], {"s3cret"})
    assert "503" in (await bot.call("getWebhookInfo"))["last_error_message"]


async def test_a_public_webhook_is_reached_only_through_loopback(telegram, bot, group, anna, site):
    public = "https://pizza.invalid/hook"
    assert "bad webhook" in await bot.refusal("setWebhook", url=public)
    telegram.forward_webhook(site.root)
    await bot.call("setWebhook", url=public)
    group.say(anna, "/a")
    await eventually(lambda: telegram.quiet)
    assert texts(site.updates) == ["/a"]


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"url": "http://pizza.invalid/"}, "HTTPS URL must be provided"),
        ({"url": "https://pizza.invalid:8080/"}, "only on ports"),
        ({"url": "https://pizza.invalid/", "secret_token": "two words"}, "unallowed characters"),
    ],
)
async def test_a_bad_webhook_is_refused(bot, params, reason):
    assert reason in await bot.refusal("setWebhook", **params)


async def test_a_server_may_answer_a_long_poll_at_once(telegram, bot):
    telegram.answer_polls_at_once()
    assert await bot.call("getUpdates", timeout=3600) == []
