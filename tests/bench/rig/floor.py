"""The floor: the bare bot's two calls a tap, made with aiohttp alone."""

import asyncio
import os

import aiohttp

KEYBOARD = {
    "inline_keyboard": [
        [{"text": f"🎲 {n}", "callback_data": str(n)} for n in range(first, first + 4)]
        for first in (0, 4, 8)
    ]
}


async def serve(root):
    async def call(method, **parameters):
        async with session.post(f"{root}/{method}", json=parameters) as response:
            return (await response.json())["result"]

    async def handle(update):
        query = update.get("callback_query")
        message = (query or update)["message"]
        board = {"chat_id": message["chat"]["id"], "reply_markup": KEYBOARD}
        if query is None:
            await call("sendMessage", text="Tap", **board)
        else:
            await call("answerCallbackQuery", callback_query_id=query["id"], text="Done")
            text = f"Tap {query['id']}"
            await call("editMessageText", message_id=message["message_id"], text=text, **board)

    async with aiohttp.ClientSession() as session:
        offset = 0
        while True:
            batch = await call("getUpdates", offset=offset, timeout=50)
            await asyncio.gather(*map(handle, batch))
            offset = batch[-1]["update_id"] + 1 if batch else offset


if __name__ == "__main__":
    asyncio.run(serve(f"{os.environ['TELEGRAM_API_URL']}/bot{os.environ['TELEGRAM_BOT_TOKEN']}"))
