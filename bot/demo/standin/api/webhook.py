"""Posting updates to a webhook, until each is accepted or expires."""

import asyncio
from collections import deque

import aiohttp

from bot.demo.standin.world.updates import Update, Updates

# Telegram's delay between retries starts at about a second and doubles. Ours starts shorter, to
# keep the tests quick.
_FIRST_DELAY = 0.02
_LONGEST_DELAY = 60


class Webhook:
    """Each lane's updates are posted one after another. Different lanes are posted at once."""

    def __init__(self, updates: Updates, url: str, secret: str | None, connections: int) -> None:
        self.settings = (url, secret, connections)
        self.last_error: dict[str, object] = {}
        self._updates = updates
        self._url = url
        self._lanes: dict[int, deque[Update]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=connections),
            headers={"X-Telegram-Bot-Api-Secret-Token": secret} if secret else None,
            timeout=aiohttp.ClientTimeout(total=60),
        )
        updates.on_push.append(self._queue)
        for update in updates.pending.values():
            self._queue(update)

    async def close(self) -> None:
        self._updates.on_push.remove(self._queue)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._session.close()

    def _queue(self, update: Update) -> None:
        if update.lane not in self._lanes:
            self._lanes[update.lane] = deque()
            task = asyncio.create_task(self._drain(update.lane))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._lanes[update.lane].append(update)

    async def _drain(self, lane: int) -> None:
        while self._lanes[lane]:
            update, delay = self._lanes[lane].popleft(), 0.0
            while self._updates.is_due(update) and not await self._post(update):
                await asyncio.sleep(delay)
                delay = min(2 * delay or _FIRST_DELAY, _LONGEST_DELAY)
            self._updates.pending.pop(update.id, None)
        del self._lanes[lane]

    async def _post(self, update: Update) -> bool:
        try:
            # A redirect could lead off this machine, and Telegram follows none either.
            request = self._session.post(self._url, json=update.body, allow_redirects=False)
            async with request as reply:
                await reply.read()
        except (aiohttp.ClientError, TimeoutError):
            self._note_error("Connection failed")
            return False
        if reply.status // 100 != 2:
            self._note_error(f"Wrong response from the webhook: {reply.status} {reply.reason}")
            return False
        return True

    def _note_error(self, message: str) -> None:
        date = int(self._updates.now())
        self.last_error = {"last_error_date": date, "last_error_message": message}
