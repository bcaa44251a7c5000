"""Keeps other sites away from the demo, and the demo's page away from other sites."""

from aiohttp import web
from aiohttp.typedefs import Handler

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # Each run numbers its messages afresh, so a kept photo could be another game's.
    "Cache-Control": "no-store",
}


@web.middleware
async def refuse_strangers(request: web.Request, handler: Handler) -> web.StreamResponse:
    host = request.headers.get("Host", "")
    # A site can point a name of its own at loopback, but its requests then carry that name.
    # Any port will do, so that the page can be reached through a tunnel.
    if host.partition(":")[0] not in ("127.0.0.1", "localhost"):
        raise web.HTTPForbidden(text="The demo answers only at 127.0.0.1 and localhost.")
    own = f"http://{host}"
    origin = request.headers.get("Origin", own if request.method in ("GET", "HEAD") else None)
    is_foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    # A link from elsewhere may lead to the page itself, and to nothing else.
    if origin != own or (is_foreign and request.path != "/"):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    return await handler(request)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
