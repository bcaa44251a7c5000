"""The webhook and the health route."""

import asyncio
import json
import threading
from unittest.mock import patch

import aiohttp
import pytest

from bot.demo.standin import ApiError
from bot.network.health import LATELY
from bot.network.webhook import LARGEST_BODY
from bot.running.uptime import CannotRun
from tests.bot.cli.program import until
from tests.bot.network.test_transport import bot_at
from tests.service.faults import (
    BEFORE,
    failing_calls,
    failing_commits,
    locked,
    writes,
    zero_first_page,
)
from tests.stage import Stage

SECRET = "a-long-random-word"
CANNOT_WRITE = "The database cannot be written (disk I/O error)."
ANY_PORT = ("127.0.0.1", 0)
WEBHOOK = {"webhook_url": "https://bot.example/webhook", "webhook_secret": SECRET}


@pytest.fixture
async def stage(tmp_path):
    stage = Stage(tmp_path, listen=ANY_PORT, **WEBHOOK)

    async def act_as_the_reverse_proxy(call, take_effect):
        stage.telegram.forward_webhook(f"http://127.0.0.1:{stage.app.port}")

    stage.telegram.hook = act_as_the_reverse_proxy
    async with stage:
        yield stage


async def ask(stage, method, path, **how):
    url = f"http://127.0.0.1:{stage.app.port}{path}"
    async with aiohttp.request(method, url, **how) as reply:
        return reply.status, await reply.text()


async def post(stage, body, secret=SECRET):
    headers = {} if secret is None else {"X-Telegram-Bot-Api-Secret-Token": secret}
    return (await ask(stage, "POST", "/webhook", data=body, headers=headers))[0]


async def next_check(stage):
    """Let a minute pass, until the bot has looked at its webhook and set it again."""
    stage.telegram.calls.clear()
    stage.clock.move_to(stage.clock.tick() + 61)
    await until(lambda: any(c.method == "setWebhook" and c.status for c in stage.telegram.calls))
    await until(lambda: set(stage.clock.sleepers) - set(stage.app.tasks))


def newgame(group, anna):
    """An update that the stand-in does not deliver itself."""
    command = {"text": "/newgame", "entities": [{"type": "bot_command", "offset": 0, "length": 8}]}
    message = group.chat.say(anna.person, "hello").to_json() | command
    return json.dumps({"update_id": 1, "message": message}).encode()


async def test_a_game_is_played_through_the_webhook(stage, group, anna, boris):
    await group.start_game(anna, boris, tokens=5)
    await group.play_on()
    assert "getUpdates" not in {call.method for call in stage.telegram.calls}


async def test_without_the_setting_the_bot_removes_its_webhook_and_polls(stage, anna):
    await stage.restart(webhook_url=None, webhook_secret=None, listen=None)
    await until(lambda: not stage.telegram.webhook_url)
    assert await anna.says("/help")
    assert (stage.telegram.webhook_url, stage.app.port) == ("", None)


@pytest.mark.parametrize("secret", [None, "", SECRET[:-1], SECRET + "x", "пицца"])
async def test_a_wrong_secret_is_refused(stage, group, anna, secret):
    assert await post(stage, newgame(group, anna), secret) == 403
    assert stage.query("SELECT * FROM games") == []


async def test_the_reply_follows_the_commit(stage, group, anna):
    reached, released = threading.Event(), threading.Event()

    def hold():
        reached.set()
        released.wait(60)

    with failing_commits(hold):
        posting = asyncio.create_task(post(stage, newgame(group, anna)))
        await until(reached.is_set)
        assert await post(stage, b"{}") == 400  # time enough for a hasty reply to arrive
        hasty = posting.done()
        released.set()
        assert (hasty, await posting) == (False, 200)
    assert stage.query("SELECT status FROM games") == [("live",)]


async def test_an_update_that_is_posted_twice_acts_once(stage, group, anna):
    update = newgame(group, anna)
    for _ in range(2):
        assert await post(stage, update) == 200
        await stage.settle()
    assert len(writes(stage)) == 1


async def test_an_oversized_body_is_refused_whether_or_not_it_says_its_size(stage, group, anna):
    body = newgame(group, anna).ljust(LARGEST_BODY + 1)

    async def in_chunks():
        yield body

    assert [await post(stage, body), await post(stage, in_chunks())] == [413, 413]
    assert await post(stage, body[:-1]) == 200


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"update_id": "1"}', b"[" * 5000], ids=len)
async def test_a_body_that_is_no_update_is_refused(stage, body):
    assert await post(stage, body) == 400


async def test_an_address_that_telegram_refuses_ends_the_run(stage):
    await stage.stop()
    stage.launch(webhook_url="https://bot.example:1234/webhook")
    running, stage.running = stage.running, None
    with pytest.raises(CannotRun, match="refuses WEBHOOK_URL"):
        await running


async def test_a_port_that_is_taken_ends_the_run(stage, tmp_path):
    with pytest.raises(CannotRun, match="HTTP_LISTEN"):
        async with Stage(tmp_path / "other", listen=("127.0.0.1", stage.app.port)):
            pass


async def test_health_fails_while_telegram_has_not_been_reached_lately(stage):
    await stage.wait(10 * LATELY)
    assert await ask(stage, "GET", "/health") == (200, "ok\n")
    stage.telegram.hook = failing_calls(lambda _: BEFORE)
    await stage.wait(LATELY + 1)
    assert await ask(stage, "GET", "/health") == (503, "Telegram has not been reached lately.\n")
    stage.telegram.hook = None
    await stage.wait(10)
    assert await ask(stage, "GET", "/health") == (200, "ok\n")


async def test_health_fails_while_the_database_cannot_be_written(stage):
    with failing_commits(lambda: BEFORE):
        status, text = await ask(stage, "GET", "/health")
        await stage.wait(1)
    assert (status, text) == (
        503,
        f"{CANNOT_WRITE} Check the disk's free space, and play goes on.\n",
    )
    await stage.wait(1)
    assert await ask(stage, "GET", "/health") == (200, "ok\n")


async def test_an_update_that_cannot_be_saved_is_not_confirmed(stage, group, anna):
    update = newgame(group, anna)
    with locked(stage):
        assert await post(stage, update) == 503
        await stage.wait(30)
        assert await post(stage, update) == 503
    await stage.wait(10)
    assert await post(stage, update) == 200
    assert stage.query("SELECT status FROM games") == [("live",)]


async def test_a_webhook_that_another_program_removes_is_set_again(stage, anna):
    async with bot_at(stage.telegram.url, stage.telegram.token) as other:
        await other.delete_webhook()
    stage.clock.move_to(61)
    await until(lambda: stage.telegram.webhook_url)
    assert await anna.says("/help")


@pytest.mark.parametrize("change", [{}, {"secret_token": SECRET, "allowed_updates": ["message"]}])
async def test_a_webhook_that_another_program_changes_at_the_same_address_is_taken_back(
    stage, anna, change, caplog
):
    await anna.says("/newgame")
    async with bot_at(stage.telegram.url, stage.telegram.token) as other:
        await other.set_webhook(WEBHOOK["webhook_url"], **change)
    await next_check(stage)
    assert await anna.taps("🤖")
    assert ("another program uses this token" in caplog.text) == bool(change)


async def test_the_log_gives_a_cure_for_as_long_as_deliveries_fail(stage, group, anna, caplog):
    await stage.wait(2)
    with patch("bot.network.webhook._SECRET_HEADER", "One-That-The-Proxy-Drops"):
        group.chat.say(anna.person, "/help")
        await until(lambda: stage.telegram.webhook_error)
        await next_check(stage)
    await until(lambda: group.said)
    await stage.settle()
    await next_check(stage)
    [line] = caplog.messages
    assert "403 Forbidden). Check that its web server is up" in line


async def test_nobody_is_skipped_while_their_tap_cannot_be_delivered(stage, group, anna, boris):
    await anna.says("/settings")
    await anna.plays("⏱ Done")
    await group.start_game(anna, boris, dice="MMMMCSTP")
    await stage.wait(55)
    stop = next(button for button in group.board.buttons if "✋" in button.text)
    with patch("bot.network.webhook._SECRET_HEADER", "One-That-The-Proxy-Drops"):
        group.chat.tap(anna.person, group.board, stop.data)
        await until(lambda: stage.telegram.webhook_error)
        await stage.wait_while_updates_are_stuck(30)
    await until(lambda: "Anna takes 🍕" in group.board.text)


async def test_through_a_webhook_a_time_limit_runs_out_on_time(stage, group, anna, boris):
    await anna.says("/settings")
    await anna.plays("⏱ Done")
    await group.start_game(anna, boris)
    await stage.wait(59)
    assert group.mover is anna
    await stage.wait(21)
    assert group.mover is boris


async def test_a_restart_of_a_busy_bot_is_no_failing_webhook(stage, group, anna, caplog):
    async def keep_busy(call, _):
        if call.method == "getWebhookInfo":
            group.chat.say(anna.person, "/help")

    port = stage.app.port
    await stage.stop()
    group.chat.say(anna.person, "/help")
    await until(lambda: stage.telegram.webhook_error)
    stage.clock.move_to(stage.clock.tick() + 2)
    await stage.start(listen=("127.0.0.1", port))
    await until(lambda: group.said)
    stage.telegram.hook = keep_busy
    await next_check(stage)
    await until(lambda: len(group.said) == 2)
    assert caplog.messages == []


async def test_an_address_that_telegram_refuses_later_ends_nothing(stage, anna, caplog):
    async def refuse(call, take_effect):
        if call.method == "setWebhook":
            raise ApiError.bad_request("bad webhook: Failed to resolve host")

    stage.telegram.hook = refuse
    await next_check(stage)
    assert await anna.says("/help")
    assert "failed to resolve host" in caplog.text


async def test_health_finds_a_damaged_page_that_is_still_cached(stage, group, anna, boris, caplog):
    await group.start_game(anna, boris)
    zero_first_page(stage, "games")
    for _ in range(2):
        status, text = await ask(stage, "GET", "/health")
        assert (status, "Restore a backup" in text) == (503, True)
    assert "Restore a backup" in caplog.text


@pytest.mark.may_log("Cannot reach")
@pytest.mark.usefixtures("solver_at_hand")
async def test_a_computer_moves_while_the_bot_cannot_tell_whether_it_hears(stage, group, anna):
    await anna.says("/settings")
    await anna.plays("⏱ Done")
    await anna.says("/newgame")
    stage.script("MMMMCSTP")
    await anna.plays("🤖 ▶️")
    stage.telegram.hook = failing_calls(lambda call: call.method == "getWebhookInfo" and BEFORE)
    await stage.wait(100)
    await anna.taps("✋")
    assert group.mover is anna


async def test_other_chats_traffic_hides_no_tap_that_waits_to_be_delivered_again(
    stage, group, anna, boris, vera
):
    await anna.says("/settings")
    await anna.plays("⏱ Done")
    await group.start_game(anna, boris)
    await stage.wait(55)
    stuck = {"pending_update_count": 1, "last_error_date": int(stage.clock.now())}

    class Stuck(ApiError):
        def to_json(self):
            info = {"url": WEBHOOK["webhook_url"], "has_custom_certificate": False, **stuck}
            return {"ok": True, "result": info}

    async def hook(call, _):
        if call.method == "getWebhookInfo":
            raise Stuck(200, "")

    stage.telegram.hook = hook
    for _ in range(12):
        await vera.in_private.says("/id")
        await stage.wait(5)
    assert group.mover is anna
