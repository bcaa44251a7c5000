"""The Bot API over HTTP: the token, the choice of method, the hook and the reply."""

import asyncio
import inspect
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import formatdate
from functools import lru_cache
from typing import Any

from aiohttp import web

from bot.demo.standin.api.calls import Call, Hook
from bot.demo.standin.api.parameters import Signature, read_parameters
from bot.demo.standin.errors import ApiError, DroppedConnection

_PATH = re.compile(r"/bot(\d+:[\w-]+)(/test)?/(\w+)")
_LARGEST_BODY = 50 * 2**20


@dataclass(frozen=True, slots=True)
class _Method:
    name: str
    function: Callable[..., Any]
    signature: Signature


class Server:
    """Offers each of the `methods` under its Bot API name: `send_message` as `sendMessage`."""

    def __init__(
        self, token: str, methods: list[Callable[..., Any]], now: Callable[[], float]
    ) -> None:
        self.token = token
        self.refusal: ApiError | None = None
        self.hook: Hook | None = None
        self.log: list[Call] | None = None
        self.in_flight = 0
        self.sends_date = True
        self.test_environment = False
        self._now = now
        self._held: set[asyncio.Task[Any]] = set()
        self._methods = {}
        for function in methods:
            name = re.sub(r"_(.)", lambda found: found[1].upper(), function.__name__)
            self._methods[name.lower()] = _Method(name, function, Signature(function))
        app = web.Application(client_max_size=_LARGEST_BODY)
        app.router.add_route("*", "/{path:.*}", self._handle)
        app.on_response_prepare.append(self._set_date)
        # Without cancellation, a long poll would stay open after its bot has disconnected.
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )

    async def start(self, port: int) -> int:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port, backlog=1024).start()
        return int(self._runner.addresses[0][1])

    async def stop(self) -> None:
        await self._runner.cleanup()
        for task in self._held:
            task.cancel()
        await asyncio.gather(*self._held, return_exceptions=True)

    @property
    def is_holding(self) -> bool:
        """Whether the hook still has a call, perhaps one whose caller has given up."""
        return bool(self._held)

    async def _handle(self, request: web.Request) -> web.Response:
        call = Call(request.path.rpartition("/")[2], {}, self._now())
        if self.log is not None:
            self.log.append(call)
        self.in_flight += 1
        try:
            body = {"ok": True, "result": await self._answer(request, call)}
            call.status = 200
        except ApiError as error:
            body = error.to_json()
            call.status, call.error = error.status, error.description
        except DroppedConnection:
            if request.transport:
                request.transport.abort()
            return web.Response()
        finally:
            self.in_flight -= 1
            call.status = call.status or 0
        return web.Response(
            body=json.dumps(body).encode(), status=call.status, content_type="application/json"
        )

    async def _set_date(self, _: web.Request, response: web.StreamResponse) -> None:
        # By now aiohttp has added a date of its own.
        if self.sends_date:
            response.headers["Date"] = _http_date(int(self._now()))
        else:
            del response.headers["Date"]

    async def _answer(self, request: web.Request, call: Call) -> object:
        path = _PATH.fullmatch(request.path)
        if path is None:
            raise ApiError(404, "Not Found")
        if path[1] != self.token or bool(path[2]) != self.test_environment:
            raise ApiError(401, "Unauthorized")
        if self.refusal:
            raise self.refusal.with_traceback(None)
        method = self._methods.get(path[3].lower())
        if method is None:
            raise ApiError(404, "Not Found: method not found")
        call.method = method.name
        call.params = method.signature.decode(await read_parameters(request))
        if self.hook is None:
            return await _carry_out(method, call)
        if method.name == "getUpdates":
            return await _through(self.hook, method, call)
        # A call that its caller gave up on still takes effect, as it does at Telegram.
        task = asyncio.create_task(_through(self.hook, method, call))
        self._held.add(task)
        task.add_done_callback(self._held.discard)
        return await asyncio.shield(task)


@lru_cache(maxsize=1)
def _http_date(second: int) -> str:
    return formatdate(second, usegmt=True)


async def _carry_out(method: _Method, call: Call) -> object:
    result = method.function(**call.params)
    return await result if inspect.iscoroutine(result) else result


async def _through(hook: Hook, method: _Method, call: Call) -> object:
    outcomes: list[object] = []

    async def take_effect() -> None:
        # A refusal is kept for later, so that the hook can delay or lose it like any other reply.
        try:
            outcomes.append(await _carry_out(method, call))
        except ApiError as error:
            outcomes.append(error)

    await hook(call, take_effect)
    if not outcomes:
        await take_effect()
    if isinstance(outcomes[0], ApiError):
        raise outcomes[0]
    return outcomes[0]
