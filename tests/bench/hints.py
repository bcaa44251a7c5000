"""How long a hint takes while the solver plays in a hundred games."""

import asyncio
from contextlib import suppress
from random import Random

from bot.delivery import guard
from bot.screens.buttons import Act, Adjust, Knob
from bot.screens.codec import decode, encode
from rules.game import MAX_PLAYERS, MAX_TOKENS, MIN_PLAYERS, MIN_TOKENS, default_tokens
from rules.table.actions import SetLevel
from rules.table.seats import Level
from rules.turn import VARIANTS
from tests.bench.load import FLOOD_LIMIT, LATENCY
from tests.bench.rig import Crowd, percentile, serving
from tests.bench.rig.party import PATIENCE, Party
from tests.bench.strategy.report import heading, judge, show
from tests.stage import plain_move, signed

GAMES = 100
# The games begin one after another in this time, and the solver starts with the first of them.
ARRIVING_SECONDS = 30
SECONDS = 150
THINKING_SECONDS = (2, 5)
HINTED_ROLLS = 0.5


async def hints(folder):
    heading(f"{GAMES} games against master computers, with a hint on {HINTED_ROLLS:.0%} of rolls")
    async with Crowd(pace=FLOOD_LIMIT) as crowd, serving(crowd, folder):
        people = [_Person(crowd, number) for number in range(GAMES)]
        await asyncio.gather(*(person.open_a_game() for person in people))
        crowd.add_latency(LATENCY)
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                await asyncio.gather(*(person.play() for person in people))
        taps = [tap for person in people for tap in person.hints]
        await asyncio.gather(*map(_answered, taps))
    waits = [tap.answered_at - tap.time for tap in taps]
    real = sum(tap.answer.text.startswith(("💡 Best", "💡 The best")) for tap in taps)
    show("games finished", str(sum(person.party.games_finished for person in people)))
    show("warnings that the solver is behind", str((folder / "log").read_text().count("behind")))
    p50, p99, worst = (percentile(waits, share) for share in (0.5, 0.99, 1))
    spread = f"p50 {p50:.2f} s, p99 {p99:.2f} s, worst {worst:.2f} s"
    return [
        judge("answers that are hints", f"{real:,} of {len(taps):,}", "all", real == len(taps)),
        judge("from tap to hint, the cold start included", spread, "p99 at most 1 s", p99 <= 1),
    ]


class _Person:
    """Plays game after game in a group, against one to seven computers."""

    def __init__(self, crowd, number):
        self.party = Party(crowd.telegram, seats=1, language="en")
        self.hints = []
        self._number, self._random = number, Random(number)
        (self._me,) = self.party.people
        crowd.parties[self.party.chat.id] = self.party

    async def open_a_game(self):
        """Send what the lobby's buttons carry, without waiting for it to be drawn each time."""
        self.party.chat.say(self._me, "/newgame")
        await self.party.ready()
        add_computer = signed(self.party.board, "🤖").data
        add, random = decode(add_computer), self._random
        seats = MIN_PLAYERS + self._number % (MAX_PLAYERS - MIN_PLAYERS + 1)
        for seat in range(1, seats):
            await self._insist(add_computer, "Already done")
            master = Act(add.game, add.roll, SetLevel(seat, 0, Level.MASTER))
            assert "Chef" in await self._insist(encode(master))
        settings = {
            Knob.MAX_SALT: random.choice(VARIANTS),
            Knob.TOKENS: random.randint(MIN_TOKENS, MAX_TOKENS) - default_tokens(seats),
            Knob.EQUAL_TURNS: random.random() < 0.3,
        }
        for knob, value in settings.items():
            await self._insist(encode(Adjust(add.game, knob, value)))

    async def play(self):
        await asyncio.sleep(ARRIVING_SECONDS * self._number / GAMES)
        played = None
        while True:
            board = self.party.board
            if onward := signed(board, "🔁") or signed(board, "▶️"):
                await _answered(self._tap(onward.data))
            elif self._me in board.mentions and (move := plain_move(board)) and move != played:
                # A button quotes its roll, so the same one means that the board is yet to be drawn.
                played = move
                await asyncio.sleep(guard.SECONDS + 0.1)  # the board may have only just come
                if (hint := signed(board, "💡")) and self._random.random() < HINTED_ROLLS:
                    tap = self._tap(hint.data)
                    self.hints.append(tap)
                    await _answered(tap)
                    await self._think()
                await _answered(self._tap(move.data))
            await self._think()

    async def _insist(self, data, *too_soon):
        """Tap again for as long as the answer says that this was half of a double tap."""
        async with asyncio.timeout(PATIENCE):
            while True:
                answer = await _answered(self._tap(data))
                if not answer.startswith(("Easy!", *too_soon)):
                    return answer
                await asyncio.sleep(guard.SECONDS)

    async def _think(self):
        await asyncio.sleep(self._random.uniform(*THINKING_SECONDS))

    def _tap(self, data):
        return self.party.chat.tap(self._me, self.party.board, data)


async def _answered(tap):
    """Returns the answer's text."""
    async with asyncio.timeout(PATIENCE):
        while tap.answer is None:  # noqa: ASYNC110 - the stand-in times the answer itself
            await asyncio.sleep(0.1)
    return tap.answer.text
