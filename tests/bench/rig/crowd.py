"""The stand-in with its players, and the ways in which they load a bot."""

import asyncio
import gc
import math
import time

from bot.demo.standin import Message, StandIn, Tap
from tests.bench.rig.party import PATIENCE, Party

_OPENING_AT_ONCE = 200


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.inf


class Crowd:
    """`async with Crowd() as crowd`. `pace` is the flood limit, for the stand-in and the bot."""

    def __init__(self, *, pace=0):
        self.pace = pace
        self.telegram = StandIn(calls_per_minute=pace, log_calls=False, kept_messages=6)
        self.telegram.watch(self._notice)
        self.parties = {}
        self.start_counting()

    async def __aenter__(self):
        await self.telegram.__aenter__()
        return self

    async def __aexit__(self, *_):
        await self.telegram.__aexit__()
        gc.unfreeze()

    def start_counting(self):
        self.taps = 0
        self.moves = 0  # taps on a board that was up to date
        self.waits = []  # from each tap to its answer, in seconds

    def add_latency(self, seconds):
        async def travel(_, take_effect):
            await asyncio.sleep(seconds)
            await take_effect()
            await asyncio.sleep(seconds)

        self.telegram.hook = travel

    async def arrive(self, seats=2):
        """A new group opens a game and starts it. Every other group speaks Russian."""
        party = Party(self.telegram, seats, ("en", "ru")[len(self.parties) % 2])
        self.parties[party.chat.id] = party
        party.chat.say(party.people[0], "/newgame")
        await party.ready()
        await self.play(party, taps=seats if seats > 1 else 0)
        return party

    async def grow_to(self, games, seats=2):
        while (missing := games - len(self.parties)) > 0:
            await asyncio.gather(*(self.arrive(seats) for _ in range(missing)[:_OPENING_AT_ONCE]))
        await self.settle()
        # The collector's pauses in this process would be counted against the bot.
        gc.freeze()

    async def play(self, party, *, taps, games=math.inf):
        """Each tap follows as soon as the last is answered and drawn, up to so many games."""
        for _ in range(taps):
            if party.games_finished >= games:
                return
            self.tap(party)
            await party.ready()

    async def race(self, *, taps, games=math.inf):
        """Every group plays so at once."""
        await asyncio.gather(*(self.play(p, taps=taps, games=games) for p in self.parties.values()))
        await self.settle()

    async def tap_steadily(self, *, every, rounds):
        """Every group taps on time, however far behind the bot is, so that no delay is hidden."""
        parties, began = list(self.parties.values()), time.monotonic()
        for number, party in enumerate(parties * rounds):
            if (early := began + number * every / len(parties) - time.monotonic()) > 0:
                await asyncio.sleep(early)
            self.tap(party)
        await self.settle()

    def tap(self, party):
        self.taps += 1
        self.moves += party.is_ready
        party.tap()

    async def settle(self):
        """Wait until the bot has had nothing to say for a moment."""
        async with asyncio.timeout(PATIENCE):
            calm = 0
            while calm < 5:
                await asyncio.sleep(0.02)
                calm = calm + 1 if self.telegram.quiet else 0

    def _notice(self, change):
        if isinstance(change, Tap):
            self.waits.append(change.answered_at - change.time)
            if party := self.parties.get(change.message.chat.id):
                party.hear()
        elif isinstance(change, Message) and (party := self.parties.get(change.chat.id)):
            party.see(change)
