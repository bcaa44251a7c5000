"""The least that a bot can be: plain HTTP calls, with no library to tidy them up."""

import asyncio
import io
import json
from contextlib import asynccontextmanager

import aiohttp
from PIL import Image

from bot.demo.standin import Upload


class Client:
    def __init__(self, session, telegram):
        self.session = session
        self.root = f"{telegram.url}/bot{telegram.token}"

    async def reply(self, method, **params):
        """The whole reply to a call sent as a form, or as multipart if it has a file."""
        form = aiohttp.FormData()
        for name, value in params.items():
            if isinstance(value, Upload):
                form.add_field(name, value.content, filename=value.name)
            else:
                form.add_field(name, value if isinstance(value, str) else json.dumps(value))
        async with self.session.post(f"{self.root}/{method}", data=form) as response:
            body = await response.json()
        assert response.status == body.get("error_code", 200)
        return body

    async def call(self, method, **params):
        body = await self.reply(method, **params)
        assert body["ok"], body
        return body["result"]

    async def refusal(self, method, **params):
        body = await self.reply(method, **params)
        assert not body["ok"], body
        return body["description"]

    async def send(self, chat, text="Hello", **params):
        """Send HTML, and return the message as the chat holds it."""
        sent = await self.call(
            "sendMessage", chat_id=chat.id, text=text, parse_mode="HTML", **params
        )
        return chat.find(sent["message_id"])

    async def take_updates(self):
        """Fetch what is waiting, and confirm it."""
        updates = await self.call("getUpdates")
        if updates:
            await self.call("getUpdates", offset=updates[-1]["update_id"] + 1)
        return updates


@asynccontextmanager
async def connect(telegram):
    async with aiohttp.ClientSession() as session:
        yield Client(session, telegram)


def keyboard(*rows):
    """Rows of buttons, in which a plain string is both the label and the data."""
    return {
        "inline_keyboard": [
            [{"text": key, "callback_data": key} if isinstance(key, str) else key for key in row]
            for row in rows
        ]
    }


def png(width=40, height=20):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "orange").save(file, "PNG")
    return Upload("chart.png", file.getvalue())


def jpeg(colour="orange"):
    file = io.BytesIO()
    Image.new("RGB", (160, 160), colour).save(file, "JPEG")
    return Upload("face.jpg", file.getvalue())


async def eventually(is_so):
    async with asyncio.timeout(20):
        while not is_so():  # noqa: ASYNC110 - the states awaited have no event of their own
            await asyncio.sleep(0.002)
