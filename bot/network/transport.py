"""Carries python-telegram-bot's calls over aiohttp, at a fraction of the CPU of its own client.

A call's URL holds the token, and aiohttp's errors hold the URL. So no error of aiohttp's leaves
this module, not even as the context of another: each is put into words of our own.
"""

import asyncio
import json
import os
import re
import ssl
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cache
from http import HTTPStatus
from typing import Any

import aiohttp
import certifi
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from bot.network.complaints import NotServed, Untrusted, is_not_served
from bot.running.retry import Unconfirmed

# Telegram may hold a call for 8 s to sit out a short flood wait, and then carry it out.
READ_TIMEOUT = 15.0
CONNECT_TIMEOUT = 10.0
UPLOAD_TIMEOUT = 30.0

# The most calls that may be under way, and the further connections kept for answers to taps.
# Telegram may hold all the edits at once, and answers must not wait behind them. The sum stays
# under the 1,024 open files that Linux allows by default.
_MOST_CALLS, _FOR_ANSWERS = 600, 256

_TOKEN = re.compile(r"\d+(?::|%3A)[\w-]{20,}", re.IGNORECASE)
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_UNKNOWN_ISSUER = (
    "The server's certificate is from an issuer that is not trusted. If an antivirus or a proxy "
    "inspects HTTPS here, turn that off, or set the environment variable SSL_CERT_FILE to a PEM "
    "file with its root certificate"
)
_WRONG_DATE = "The server's certificate is not valid at this date: check this machine's clock"
# The keys are OpenSSL's verification codes.
_CERTIFICATE_FAULTS = {
    9: _WRONG_DATE,
    10: _WRONG_DATE,
    62: "The server's certificate is for another name: something is answering in Telegram's place",
}


class Transport(BaseRequest):
    """`on_reply` is called with the status and the `Date` header of each Bot API answer."""

    def __init__(
        self,
        proxy: str | None = None,
        on_reply: Callable[[int, str | None], None] | None = None,
    ) -> None:
        # This makes the library give `retry_after` as a `timedelta`. Without it, each 429 brings a
        # deprecation warning.
        os.environ["PTB_TIMEDELTA"] = "1"
        self._proxy = proxy
        self._slots = asyncio.Semaphore(_MOST_CALLS)
        self._on_reply = on_reply
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_TIMEOUT

    async def initialize(self) -> None:
        if self._session is not None:
            return
        self._session = aiohttp.ClientSession(
            connector=(
                ProxyConnector.from_url(self._proxy, limit=_MOST_CALLS + _FOR_ANSWERS)
                if self._proxy
                else aiohttp.TCPConnector(limit=_MOST_CALLS + _FOR_ANSWERS)
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
        )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = BaseRequest.DEFAULT_NONE,
        write_timeout: object = BaseRequest.DEFAULT_NONE,
        connect_timeout: object = BaseRequest.DEFAULT_NONE,
        pool_timeout: object = BaseRequest.DEFAULT_NONE,
    ) -> tuple[int, Any]:
        """Make one call. The body is returned parsed, since checking it here takes parsing it."""
        if self._session is None:
            raise NetworkError("The connection to Telegram is not open")
        body = _body(request_data)
        upload = isinstance(body, aiohttp.FormData)
        try:
            async with (
                nullcontext() if url.endswith("/answerCallbackQuery") else self._slots,
                self._session.request(
                    method,
                    url,
                    data=body,
                    headers=None if upload else _FORM,
                    allow_redirects=False,
                    ssl=_certificates() if url.startswith("https:") else True,
                    timeout=_timeout(
                        pool=_seconds(pool_timeout, 0),
                        connect=_seconds(connect_timeout, CONNECT_TIMEOUT),
                        write=_seconds(write_timeout, UPLOAD_TIMEOUT if upload else 0),
                        read=_seconds(read_timeout, READ_TIMEOUT),
                    ),
                ) as response,
            ):
                status, reply = response.status, await response.read()
        except Exception as error:
            failure = _in_plain_words(error)
        else:
            # A gateway's error page must not pass for Telegram's verdict on a token or a chat,
            # and may quote the URL.
            if (said := _envelope(status, reply)) is None:
                raise Unconfirmed(f"The reply (HTTP {status}) is not from the Bot API")
            if not said["ok"]:
                words = said["description"] = _TOKEN.sub("<token>", said["description"])
                if is_not_served(status, words):
                    raise NotServed(words)
            if self._on_reply is not None:
                self._on_reply(status, response.headers.get("Date"))
            return status, said
        # This is raised outside the `except` block, so that aiohttp's error, which holds the token,
        # is not attached to it. `from None` would only hide that error.
        raise failure

    @staticmethod
    def parse_json_payload(payload: Any) -> Any:
        """The library passes in what `do_request` has parsed already."""
        return payload


def _envelope(status: int, reply: bytes) -> Any:
    """The parsed body, if it is a result or an error as the Bot API wraps them, or else None."""
    with suppress(ValueError, TypeError, RecursionError):
        match said := json.loads(reply.decode(errors="replace")):
            case {"ok": True, "result": _} if status == HTTPStatus.OK:
                return said
            case {"ok": False, "description": str(), "error_code": code} if code == status >= 400:
                match {"retry_after": 0, "migrate_to_chat_id": 0} | said.get("parameters", {}):
                    case {"retry_after": int(wait), "migrate_to_chat_id": int()}:
                        return said if abs(wait) < 2**31 else None
    return None


def _body(request: RequestData | None) -> aiohttp.FormData | bytes | None:
    if request is None:
        return None
    if not request.contains_files:
        # yarl quotes in C; urllib takes several times as long over a board full of emoji.
        return URL.build(query=request.json_parameters).raw_query_string.encode("ascii")
    form = aiohttp.FormData(request.json_parameters)
    for name, (filename, content, content_type) in request.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form


def _seconds(given: object, default: float) -> float:
    """The library gives a number, or a marker that asks for the default."""
    return given if isinstance(given, int | float) else default


def _timeout(pool: float, connect: float, write: float, read: float) -> aiohttp.ClientTimeout:
    # aiohttp has no limit for writing, nor for the pool alone: the total stands in for both.
    total = pool + connect + write + read
    return aiohttp.ClientTimeout(total=total, sock_connect=connect, sock_read=read)


@cache
def _certificates() -> ssl.SSLContext:
    """The system's authorities and certifi's, since Python on macOS may come with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _in_plain_words(error: Exception) -> NetworkError:
    match error:
        case ProxyTimeoutError():
            return TimedOut("The proxy did not get through in time")
        case ProxyConnectionError():
            return NetworkError("Could not connect to the proxy")
        case ProxyError():
            return NetworkError("The proxy refused the call: check its kind, user and password")
        case aiohttp.ConnectionTimeoutError():
            return TimedOut("Could not connect in time")
        case TimeoutError():
            return Unconfirmed("No reply came in time")
        case aiohttp.ClientConnectorDNSError():
            return NetworkError("The server's name could not be looked up")
        case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
            return _in_plain_words(cause)
        case ssl.SSLCertVerificationError():
            return Untrusted(_CERTIFICATE_FAULTS.get(error.verify_code, _UNKNOWN_ISSUER))
        case ssl.SSLError():
            return NetworkError("A secure connection could not be set up")
        case aiohttp.ClientConnectorError(errno=int(code)):
            return NetworkError(f"Could not connect: {os.strerror(code).lower()}")
        case aiohttp.ClientConnectionError() | aiohttp.ClientPayloadError() | OSError():
            return Unconfirmed("The connection was lost")
        case _:
            return NetworkError(f"The call failed ({type(error).__name__})")
