import asyncio
import base64
import socket
import ssl
import traceback
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram import Bot
from telegram.error import InvalidToken, NetworkError

from bot.demo.standin import StandIn
from bot.network.complaints import complaint
from bot.network.transport import Transport
from bot.running.retry import Unconfirmed

TOKEN = "123456789:never_to-be_seen_in_any_error_at_all"
PASSWORD = "p@ss-word"
MOVED_TO_A_NAME = {"migrate_to_chat_id": "@family"}


@asynccontextmanager
async def bot_at(url, token=TOKEN, **options):
    async with Transport(**options) as transport:
        yield Bot(token, base_url=f"{url}/bot", request=transport, get_updates_request=transport)


@pytest.fixture
def closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


async def failure_of(call):
    with pytest.raises(NetworkError) as caught:
        await call
    error = caught.value
    assert (error.__cause__, error.__context__) == (None, None)
    told = "".join(traceback.format_exception_only(error))
    assert not any(secret in told for secret in (TOKEN, PASSWORD, "127.0.0.1"))
    return error


async def test_any_text_arrives_as_it_was_sent():
    text = "🍕 Аня + Борис & 100% = %20;#?\nx"
    async with StandIn() as telegram, bot_at(telegram.url, telegram.token) as bot:
        assert (await bot.send_message(telegram.group("Family").id, text)).text == text


async def test_a_file_is_uploaded_with_its_name_and_caption():
    seen = {}

    async def serve(request):
        form = await request.post()
        file = form["document"]
        seen.update(name=file.filename, data=file.file.read(), caption=form["caption"])
        sent = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private"}}
        return web.json_response({"ok": True, "result": sent})

    async with RawTestServer(serve) as server, bot_at(f"http://127.0.0.1:{server.port}") as bot:
        await bot.send_document(1, b"\x00\xff", filename="game.json", caption="Партия")
    assert seen == {"name": "game.json", "data": b"\x00\xff", "caption": "Партия"}


async def test_each_status_is_reported():
    heard = []
    async with (
        StandIn() as telegram,
        bot_at(
            telegram.url, telegram.token, on_reply=lambda status, _: heard.append(status)
        ) as bot,
    ):
        await bot.get_me()
        telegram.revoke_token()
        with pytest.raises(InvalidToken):
            await bot.get_me()
    assert heard == [200, 401]


@pytest.mark.parametrize("status", [200, 302, 403, 404, 502])
async def test_a_gateways_page_does_not_pass_for_telegrams_reply(status):
    async def serve(request):
        return web.Response(status=status, text=f"<p>{request.url}", headers={"Location": "/"})

    heard = []
    async with (
        RawTestServer(serve) as server,
        bot_at(
            f"http://127.0.0.1:{server.port}", on_reply=lambda status, _: heard.append(status)
        ) as bot,
    ):
        error = await failure_of(bot.get_me())
    assert error.message == f"The reply (HTTP {status}) is not from the Bot API"
    assert heard == []


@pytest.mark.parametrize(
    ("status", "said"),
    [
        *((200, said) for said in ({}, {"ok": True}, {"ok": False})),
        *((status, {"error": "denied"}) for status in (400, 401, 403, 404, 409)),
        (502, {"ok": True, "result": []}),
        (401, {"ok": False, "error_code": 502, "description": "Bad Gateway"}),
        *(
            (429, {"ok": False, "error_code": 429, "description": "Wait", "parameters": given})
            for given in ([1], {"retry_after": "1"}, {"retry_after": 10**20})
        ),
        (400, {"ok": False, "error_code": 400, "description": "", "parameters": MOVED_TO_A_NAME}),
    ],
    ids=str,
)
async def test_json_that_is_no_well_formed_reply_does_not_pass_for_one(status, said):
    async def serve(_):
        return web.json_response(said, status=status)

    async with RawTestServer(serve) as server, bot_at(f"http://127.0.0.1:{server.port}") as bot:
        assert "is not from the Bot API" in (await failure_of(bot.get_me())).message


@pytest.mark.parametrize(
    ("code", "words", "not_words"),
    [(20, "SSL_CERT_FILE", "clock"), (19, "SSL_CERT_FILE", "clock"), (10, "clock", "SSL_CERT")],
)
async def test_advice_on_a_certificate_fits_its_fault(monkeypatch, code, words, not_words):
    async def refuse(*_, **__):
        fault = ssl.SSLCertVerificationError()
        fault.verify_code = code
        raise aiohttp.ClientConnectorCertificateError(None, fault)

    monkeypatch.setattr(aiohttp.TCPConnector, "connect", refuse)
    async with bot_at("https://127.0.0.1:1") as bot:
        said = complaint(await failure_of(bot.get_me()))
    assert words in said
    assert not_words not in said
    assert "TELEGRAM_PROXY" not in said


async def test_a_call_may_set_its_own_timeout():
    async def never_answer(request):
        await asyncio.Future()

    async with (
        RawTestServer(never_answer) as server,
        bot_at(f"http://127.0.0.1:{server.port}") as bot,
    ):
        assert isinstance(await failure_of(bot.get_me(read_timeout=0.01)), Unconfirmed)


def test_the_default_timeout_outlasts_a_call_that_telegram_holds():
    assert Transport().read_timeout > 8


async def test_a_closed_port_is_put_in_plain_words(closed_port):
    async with bot_at(f"http://127.0.0.1:{closed_port}") as bot:
        assert (await failure_of(bot.get_me())).message.startswith("Could not connect")


@pytest.mark.parametrize(
    ("scheme", "reply", "words"),
    [
        ("http", b"", "The connection was lost"),
        ("http", b"not HTTP at all\r\n\r\n", "The call failed"),
        ("https", b"not TLS at all\r\n\r\n", "A secure connection could not be set up"),
    ],
)
async def test_a_broken_reply_is_put_in_plain_words(scheme, reply, words):
    async def serve(reader, writer):
        await reader.read(4096)
        writer.write(reply)
        writer.close()

    async with listening(serve) as port, bot_at(f"{scheme}://127.0.0.1:{port}") as bot:
        assert (await failure_of(bot.get_me())).message.startswith(words)


async def test_a_transport_can_be_opened_again_after_it_was_shut():
    transport = Transport()
    async with StandIn() as telegram:
        url = f"{telegram.url}/bot{telegram.token}/getMe"
        for _ in range(2):
            async with transport:
                assert (await transport.post(url))["username"] == telegram.username
            await failure_of(transport.post(url))


@asynccontextmanager
async def listening(serve):
    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield server.sockets[0].getsockname()[1]


async def greet_http(reader, writer):
    request = await reader.readuntil(b"\r\n\r\n")
    if base64.b64encode(f"anna:{PASSWORD}".encode()) not in request:
        writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
        return None
    writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
    return request.split()[1].decode().partition(":")[0]


async def greet_socks(reader, writer):
    async def counted():
        return await reader.readexactly((await reader.readexactly(1))[0])

    await reader.readexactly(1)
    await counted()
    writer.write(b"\x05\x02")
    await reader.readexactly(1)
    if (await counted(), await counted()) != (b"anna", PASSWORD.encode()):
        writer.write(b"\x01\x01")
        return None
    writer.write(b"\x01\x00")
    await reader.readexactly(4)
    host = await counted()
    await reader.readexactly(2)
    writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return host.decode()


@asynccontextmanager
async def proxy_to(telegram, scheme, asked_for):
    """A proxy that wants a password, and leads to the stand-in whatever host it is asked for."""

    async def pour(reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(4096):
                writer.write(data)
        writer.close()

    async def serve(reader, writer):
        if host := await {"http": greet_http, "socks5": greet_socks}[scheme](reader, writer):
            asked_for.append(host)
            far = await asyncio.open_connection("127.0.0.1", int(telegram.url.rpartition(":")[2]))
            await asyncio.gather(pour(reader, far[1]), pour(far[0], writer))
        writer.close()

    async with listening(serve) as port:
        yield port


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_calls_go_through_a_proxy_which_looks_the_name_up(scheme, closed_port):
    asked_for = []
    async with StandIn() as telegram, proxy_to(telegram, scheme, asked_for) as port:
        proxy = f"{scheme}://anna:p%40ss-word@127.0.0.1:{port}"
        async with bot_at(f"http://localhost:{closed_port}", telegram.token, proxy=proxy) as bot:
            assert (await bot.get_me()).username == telegram.username
    assert asked_for == ["localhost"]


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_proxy_that_refuses_the_password_is_named(scheme):
    async with StandIn() as telegram, proxy_to(telegram, scheme, []) as port:
        proxy = f"{scheme}://boris:p%40ss-word@127.0.0.1:{port}"
        async with bot_at(telegram.url, proxy=proxy) as bot:
            assert (await failure_of(bot.get_me())).message.startswith("The proxy refused")


async def test_a_proxy_that_is_down_is_named(closed_port):
    address = f"127.0.0.1:{closed_port}"
    async with bot_at(f"http://{address}", proxy=f"socks5://{address}") as bot:
        assert (await failure_of(bot.get_me())).message == "Could not connect to the proxy"
