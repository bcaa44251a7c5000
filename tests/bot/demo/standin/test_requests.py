import subprocess
import sys

import pytest


async def test_a_form_json_and_a_query_say_the_same(bot, group):
    params = {"chat_id": group.id, "text": "Привет & 🍕\n1+1=2_ 100%25"}
    for way in ("data", "json", "params"):
        async with bot.session.post(f"{bot.root}/SENDmessage", **{way: params}) as response:
            assert response.status == 200
    assert [message.text for message in group.messages] == ["Привет & 🍕\n1+1=2_ 100%25"] * 3


@pytest.mark.parametrize(
    ("path", "status", "description"),
    [
        ("/bot1:wrong/getMe", 401, "Unauthorized"),
        ("/botnonsense/getMe", 404, "Not Found"),
        ("/bot{token}/sendPizza", 404, "Not Found: method not found"),
    ],
)
async def test_a_wrong_address_is_refused(telegram, bot, path, status, description):
    async with bot.session.get(telegram.url + path.format(token=telegram.token)) as response:
        assert (response.status, (await response.json())["description"]) == (status, description)


@pytest.mark.parametrize(
    ("params", "reason"),
    [
        ({"colour": "red"}, 'unknown parameter "colour"'),
        ({"disable_notification": "perhaps"}, "can't parse disable_notification"),
        ({"message_thread_id": True}, "message_thread_id has the wrong type"),
        ({"parse_mode": "BBCode"}, "unsupported parse_mode"),
        ({"link_preview_options": {"off": True}}, 'unknown field "off"'),
        ({"reply_parameters": {"message_id": "2"}}, "has the wrong type"),
        ({"chat_id": -5}, "chat not found"),
    ],
)
async def test_an_unknown_parameter_or_a_bad_value_sends_nothing(bot, group, params, reason):
    assert reason in await bot.refusal(
        "sendMessage", **{"chat_id": group.id, "text": "Hi", **params}
    )
    assert not group.messages


async def test_a_missing_parameter_is_named(bot):
    assert await bot.refusal("sendMessage", text="Hi") == "Bad Request: chat_id is empty"


@pytest.mark.parametrize("body", [b"{", b"7", b"\xff", b'{"url": "\\ud83c"}'])
async def test_a_broken_body_is_a_bad_request(bot, body):
    headers = {"Content-Type": "application/json"}
    async with bot.session.post(f"{bot.root}/setWebhook", data=body, headers=headers) as reply:
        assert reply.status == 400


@pytest.mark.parametrize("method", ["getMe", "sendPizza"])
async def test_every_reply_is_dated_by_the_stand_ins_clock(bot, clock, method):
    for date in ("Fri, 15 Jan 2027 08:00:00 GMT", "Fri, 15 Jan 2027 09:00:00 GMT"):
        async with bot.session.get(f"{bot.root}/{method}") as response:
            assert response.headers["Date"] == date
        clock.now += 3600


def test_the_stand_in_shares_no_code_with_the_bot_that_it_judges():
    listing = "import sys, bot.demo.standin; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", listing], text=True).split()
    shared = ("bot.", "rules", "storage", "telegram")
    others = [m for m in modules if m.startswith(shared) and not m.startswith("bot.demo.standin")]
    assert others == ["bot.demo"]  # the folder that it is in


async def test_a_self_hosted_server_sends_no_date(telegram, bot):
    for sends_date in (True, False):
        telegram.sends_date = sends_date
        async with bot.session.get(f"{bot.root}/getMe") as response:
            assert ("Date" in response.headers) == sends_date


@pytest.mark.parametrize("is_test", [False, True])
async def test_a_token_is_known_in_its_own_environment_only(telegram, bot, is_test):
    telegram.test_environment = is_test
    own, other = ("test/getMe", "getMe") if is_test else ("getMe", "test/getMe")
    assert (await bot.call(own))["id"] == telegram.bot.id
    assert await bot.refusal(other) == "Unauthorized"
