"""The people in one group, who play game after game by what they see."""

import asyncio
from copy import copy

from tests.stage import plain_move, signed

# Only so that a bot that has stopped answering fails the run instead of hanging it.
PATIENCE = 90


class Party:
    def __init__(self, telegram, seats, language):
        self.chat = telegram.group("Family")
        self.people = [telegram.person(f"Player {n}", language=language) for n in range(seats)]
        self.board = self._seen = None
        self.games_finished = self.board_taps = 0
        self._standing = self.people[1:]
        self._tap = None
        self._is_fresh = False  # the board has changed since it was last tapped
        self._news = asyncio.Event()

    @property
    def is_ready(self):
        return self._is_fresh and (self._tap is None or self._tap.answer is not None)

    def see(self, message):
        if (
            message.rows
            and not message.deleted
            and (self.board is None or message.id >= self.board.id)
        ):
            self.board, self._is_fresh = message, True
            self._seen = copy(message)  # a bust takes a board's buttons off
            self.games_finished += "🏁" in message.text
        self._news.set()

    def hear(self):
        self._news.set()

    def tap(self):
        """Tap the newest buttons, whether or not the last tap has had its effect."""
        person, button = self._choose()
        self._is_fresh = False
        self._tap = self.chat.tap(person, self.board, button.data)

    async def ready(self):
        async with asyncio.timeout(PATIENCE):
            while not self.is_ready:
                self._news.clear()
                await self._news.wait()

    async def ask(self, command):
        """Returns the bot's reply."""
        asked = self.chat.say(self.people[0], command)
        async with asyncio.timeout(PATIENCE):
            while self.chat.messages[-1] is asked:
                self._news.clear()
                await self._news.wait()
        return self.chat.messages[-1]

    def _choose(self):
        board, host = self._seen, self.people[0]
        if self._standing:
            return self._standing.pop(), signed(board, "🙋")
        if onward := signed(board, "🔁") or signed(board, "▶️"):
            return host, onward
        self.board_taps += 1
        return (board.mentions or [host])[0], plain_move(board)
