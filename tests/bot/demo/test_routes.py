import asyncio
import json
import socket
from datetime import UTC, datetime

import aiohttp
import pytest

from bot.demo.cast import gather_families
from bot.demo.server import serve_page
from bot.demo.standin import StandIn
from tests.bot.demo.standin.client import connect, eventually, keyboard


@pytest.fixture
async def telegram():
    async with StandIn() as telegram:
        yield telegram


@pytest.fixture
def families(telegram):
    return gather_families(telegram)


@pytest.fixture
def hello(families):
    return {"chat": families[0].group.id, "person": families[0].people[0].id, "text": "Hello"}


@pytest.fixture
async def url(telegram, families):
    async with serve_page(telegram, families) as url:
        yield url


@pytest.fixture
async def page(url):
    async with aiohttp.ClientSession(url, headers={"Origin": url.rstrip("/")}) as session:
        yield session


async def next_snapshot(events):
    return json.loads((await events.content.readuntil(b"\n\n")).removeprefix(b"data: "))


async def test_the_page_may_load_only_its_own_files(page):
    async with page.get("/") as response:
        assert response.content_type == "text/html"
        assert (
            "default-src 'none'; script-src 'self'" in response.headers["Content-Security-Policy"]
        )
    async with page.get("/scripts/main.js") as response:
        assert response.content_type == "text/javascript"


@pytest.mark.parametrize("path", ["/routes.py", "/..%2Froutes.py", "/scripts", "/files/1/2"])
async def test_nothing_but_the_page_is_served(page, path):
    async with page.get(path) as response:
        assert response.status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Host": "elsewhere.invalid", "Origin": "http://elsewhere.invalid"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
async def test_another_site_can_neither_read_nor_act(page, families, hello, headers):
    async with page.get("/events", headers=headers) as reading:
        assert reading.status == 403
    async with page.post("/say", json=hello, headers=headers) as acting:
        assert acting.status == 403
    async with page.post("/next-day", headers=headers) as hurrying:
        assert hurrying.status == 403
    assert not families[0].group.messages


async def test_an_act_without_an_origin_is_refused(url, hello):
    async with aiohttp.ClientSession(url) as session, session.post("/say", json=hello) as response:
        assert response.status == 403


@pytest.mark.parametrize(
    "change",
    [{"text": " "}, {"text": "x" * 4097}, {"text": 7}, {"text": "\ud83c"}, {"chat": []}],
    ids=["blank", "long", "number", "half an emoji", "list"],
)
async def test_a_malformed_act_is_a_bad_request(page, hello, change):
    async with page.post("/say", json={**hello, **change}) as response:
        assert response.status == 400


async def test_nobody_writes_in_another_persons_private_chat(page, families, hello):
    async with page.post("/say", json={**hello, "chat": families[0].people[1].id}) as response:
        assert response.status == 404


async def test_only_its_two_people_write_in_a_chat_of_two(page, families, hello):
    for person, status in zip(families[0].people, (200, 404, 200), strict=True):
        act = {**hello, "chat": families[0].pair.id, "person": person.id}
        async with page.post("/say", json=act) as response:
            assert response.status == status


async def test_a_card_that_was_not_offered_cannot_be_sent(page, families, hello):
    async with page.post("/pick", json={**hello, "card": 0}) as response:
        assert response.status == 404
    assert not families[0].group.messages


async def test_each_change_brings_a_new_snapshot(page, hello):
    async with page.get("/events") as events:
        assert (await next_snapshot(events))["families"]["en"]["group"]["messages"] == []
        async with page.post("/say", json=hello):
            [message] = (await next_snapshot(events))["families"]["en"]["group"]["messages"]
    assert (message["sender"], message["text"]) == (hello["person"], "Hello")


@pytest.mark.parametrize("hour", [0, 23])
async def test_the_next_day_begins_at_noon_and_every_page_hears_of_it(page, telegram, hour):
    telegram.set_time(datetime(2026, 6, 1, hour, 30, tzinfo=UTC).timestamp())
    async with page.get("/events") as events:
        await next_snapshot(events)
        async with page.post("/next-day"):
            now = datetime.fromtimestamp((await next_snapshot(events))["now"], UTC)
    assert (now.day, now.hour) == (2, 12)


@pytest.mark.parametrize(("text", "opens"), [("", True), ("Not now", False)])
async def test_a_tap_opens_a_link_only_if_the_app_would(
    page, telegram, families, hello, text, opens
):
    link = f"t.me/{telegram.username}?start=daily"
    async with connect(telegram) as bot:
        message = await bot.send(families[0].group, reply_markup=keyboard(["Order"]))
        act = {**hello, "message": message.id, "data": message.buttons[0].data}
        tapping = asyncio.ensure_future(page.post("/tap", json=act))
        await eventually(lambda: telegram.pending_updates)
        tap = (await bot.take_updates())[-1]["callback_query"]["id"]
        await bot.call("answerCallbackQuery", callback_query_id=tap, text=text, url=link)
    async with await tapping as response:
        assert (await response.json())["opens"] == (link if opens else None)


async def test_a_busy_port_gives_way_to_a_free_one(telegram, families):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        async with serve_page(telegram, families, port=port) as url:
            assert url.startswith("http://127.0.0.1:")
            assert url != f"http://127.0.0.1:{port}/"
