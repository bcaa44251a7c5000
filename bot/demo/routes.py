"""What the page asks for: its own files, the chats as they change, and a person's acts."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

from aiohttp import web

from bot.demo.cast import Family, answer_to, offer_for
from bot.demo.guard import add_headers, refuse_strangers
from bot.demo.snapshot import snapshot
from bot.demo.standin import Answer, Chat, InlineQuery, Message, Person, StandIn
from bot.demo.words import words_in
from bot.screens.texts import texts_for
from rules.order import DAY_SECONDS, day_of

_PAGE = Path(__file__).with_name("page")
# Named here because Windows may know `.js` as plain text, which a browser refuses to run.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_LONGEST_TEXT = 4096
_LONGEST_QUERY = 256


class Routes:
    def __init__(self, telegram: StandIn, families: Sequence[Family], language: str | None) -> None:
        self._telegram = telegram
        self._families = families
        self._language = language
        self._files = {
            path.relative_to(_PAGE).as_posix(): path
            for path in _PAGE.rglob("*")
            if path.suffix in _TYPES
        }
        self._seats: dict[tuple[int, int], tuple[Chat, Person]] = {
            (chat.id, person.id): (chat, person)
            for family in families
            for person in family.people
            for chat in (family.group, family.pair, telegram.private(person))
            if chat is not family.pair or person in chat.members
        }
        self._offers: dict[tuple[Chat, Person], InlineQuery] = {}
        self._chats = {chat.id: chat for chat, _ in self._seats.values()}

    def application(self) -> web.Application:
        app = web.Application(middlewares=[refuse_strangers])
        app.on_response_prepare.append(add_headers)
        app.router.add_get("/events", self._events, allow_head=False)
        app.router.add_get("/words", self._words)
        app.router.add_post("/say", self._say)
        app.router.add_post("/tap", self._tap)
        app.router.add_post("/ask", self._ask)
        app.router.add_post("/pick", self._pick)
        app.router.add_post("/next-day", self._next_day)
        app.router.add_get(r"/files/{chat:-?\d{1,19}}/{message:\d{1,9}}", self._attachment)
        app.router.add_get("/{name:.*}", self._file)
        return app

    async def _file(self, request: web.Request) -> web.Response:
        path = self._files.get(request.match_info["name"] or "index.html")
        if path is None:
            raise web.HTTPNotFound
        return web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )

    async def _words(self, _: web.Request) -> web.Response:
        languages = (family.language for family in self._families)
        return web.json_response(
            {code: {**words_in(code), "ownName": texts_for(code).own_name} for code in languages}
        )

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """The whole picture after each change, so a page that lags or reconnects misses nothing."""
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        changed = asyncio.Event()
        unwatch = self._telegram.watch(lambda _: changed.set())
        try:
            with suppress(ConnectionError):
                while True:
                    changed.clear()
                    picture = snapshot(self._telegram, self._families, self._language)
                    await stream.write(f"data: {json.dumps(picture)}\n\n".encode())
                    await changed.wait()
        finally:
            unwatch()
        return stream

    async def _say(self, request: web.Request) -> web.Response:
        chat, person, act = await self._read_act(request)
        text = _field(act, "text", str).strip()
        if not 0 < len(text) <= _LONGEST_TEXT:
            raise web.HTTPBadRequest(text=f"A text has 1 to {_LONGEST_TEXT} characters.")
        quoted = chat.find(_field(act, "replyTo", int)) if act.get("replyTo") else None
        return web.json_response({"id": chat.say(person, text, reply_to=quoted).id})

    async def _tap(self, request: web.Request) -> web.Response:
        chat, person, act = await self._read_act(request)
        message = _found(chat, _field(act, "message", int))
        tap = chat.tap(person, message, _field(act, "data", str))
        with suppress(TimeoutError):
            await answer_to(self._telegram, tap)
        answer = tap.answer or Answer("")
        return web.json_response(
            {"text": answer.text, "alert": answer.alert, "opens": answer.opens}
        )

    async def _ask(self, request: web.Request) -> web.Response:
        """The bot's name has been typed, and then this text."""
        chat, person, act = await self._read_act(request)
        query = chat.ask_inline(person, _field(act, "text", str)[:_LONGEST_QUERY])
        with suppress(TimeoutError):
            await offer_for(self._telegram, query)
            self._offers[chat, person] = query
        cards = [{"title": c.title, "description": c.description} for c in query.results or []]
        button = asdict(query.button) if query.button else None
        return web.json_response({"cards": cards, "button": button})

    async def _pick(self, request: web.Request) -> web.Response:
        chat, person, act = await self._read_act(request)
        query, index = self._offers.get((chat, person)), _field(act, "card", int)
        if query is None or index not in range(len(query.results or ())):
            raise web.HTTPNotFound(text="No such card is on offer.")
        return web.json_response({"id": chat.send_inline(query, index).id})

    async def _next_day(self, _: web.Request) -> web.Response:
        """Go to noon in UTC, when nearly every time zone agrees with the bot on the weekday."""
        tomorrow = day_of(self._telegram.now()) + 1
        self._telegram.set_time((tomorrow + 0.5) * DAY_SECONDS)
        return web.json_response({"now": self._telegram.now()})

    async def _attachment(self, request: web.Request) -> web.Response:
        chat = self._chats.get(int(request.match_info["chat"]))
        message = _found(chat, int(request.match_info["message"]))
        if message.photo:
            kind = "png" if message.photo.startswith(b"\x89PNG") else "jpeg"
            return web.Response(body=message.photo, content_type=f"image/{kind}")
        if message.document:
            disposition = f"attachment; filename*=UTF-8''{quote(message.document.name)}"
            return web.Response(
                body=message.document.content, headers={"Content-Disposition": disposition}
            )
        raise web.HTTPNotFound

    async def _read_act(self, request: web.Request) -> tuple[Chat, Person, dict[str, Any]]:
        try:
            act = await request.json()
            json.dumps(act, ensure_ascii=False).encode()  # Refuses half of a surrogate pair.
        except ValueError:
            act = None
        if not isinstance(act, dict):
            raise web.HTTPBadRequest(text="Expected a JSON object.")
        seat = self._seats.get((_field(act, "chat", int), _field(act, "person", int)))
        if seat is None:
            raise web.HTTPNotFound(text="That person is not in that chat.")
        return *seat, act


def _field(act: dict[str, Any], name: str, kind: type) -> Any:
    if type(act.get(name)) is not kind:
        raise web.HTTPBadRequest(text=f'"{name}" is missing or has the wrong type.')
    return act[name]


def _found(chat: Chat | None, message_id: int) -> Message:
    message = chat.find(message_id) if chat else None
    if message is None:
        raise web.HTTPNotFound(text="No such message.")
    return message
