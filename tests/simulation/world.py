"""What the people, the troubles and the invariants share: the stage, the chats and the story."""

import hashlib
import math
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import count
from random import Random

from tests.simulation.lockstep import Worker, lockstep, until_idle
from tests.simulation.saved import Saved
from tests.stage import Stage

DAY = 24 * 3600


def monday_of(day):
    """Days are counted in UTC from the first of January 1970, which was a Thursday."""
    return day - (day + 3) % 7


class Broken(AssertionError):
    """An invariant does not hold."""


@dataclass(eq=False)
class Venue:
    """A chat, or one inline card. Times are ticks of the clock."""

    kind: str
    chat: object
    people: list
    ids: list  # as the bot knows it: an upgrade adds one
    card: object = None
    threads: list = field(default_factory=lambda: [None])
    acted_at: float = -math.inf

    has_trouble: bool = False
    is_cut_off: bool = False  # removed or blocked
    # From when the bot can be expected to get an edit through, and a send.
    edits_from: float = 0.0
    sends_from: float = 0.0
    swept: list = field(default_factory=list)  # the bot's messages that it believes to be there
    entrants: set = field(default_factory=set)  # the ids of those who may be on its scoreboard
    scoreboards_owed: int = 0  # how many the bot has a reason to post

    def __str__(self):
        return f"{self.kind} {self.ids[-1]}"

    @property
    def said(self):
        """The bot's messages, oldest first."""
        if self.card:
            return [] if self.card.deleted else [self.card]
        return [each for each in self.chat.messages if each.sender.is_bot and not each.sender_chat]


class World(Stage):
    """Odd seeds are paced, so that people also tap on pictures that lag."""

    def __init__(self, folder, seed):
        self.is_paced = seed % 2 == 1
        super().__init__(folder, pace=20 * self.is_paced, think=2.0)
        self.seeds = (hashlib.sha256(b"%d %d" % (seed, number)).digest() for number in count())
        self.rng, self.counts, self.story = Random(seed), Counter(), []
        self.worker, self.saved, self._jumped = Worker(), None, 0.0
        self.venues, self.invariants = [], []
        self.desks = {}  # each person's private chat, which is among `venues` if it has a table
        # A group's pace, and the replies that take turns with the board; or a bust's pause.
        self.patience = 25 if self.is_paced else 3
        # The clock starts on a Friday. Two midnights from either of these days end the week.
        self.clock.move_to(self.rng.choice((1, 2)) * DAY)
        self.calls = []  # that have ended since the invariants last looked

        self.up_from = 0.0  # when the bot can be expected to serve
        self.errors_until = -math.inf  # an ERROR has a cause until then
        self.killed_at = -math.inf
        self.taps = []  # that are owed an answer
        self.strays = set()  # messages that the bot has sent, and may not know of
        self.shut_out = set()  # ids that the owner has blocked
        self.erased = {}  # each person's id, with the names that only they have used

    async def __aenter__(self):
        # A jump over quiet time must not look to the transport like a poll that hangs.
        self._patches.enter_context(lockstep(lambda: self.now - self._jumped, self.worker))
        await super().__aenter__()
        self.saved = self._patches.enter_context(closing(Saved(self.database)))
        return self

    async def __aexit__(self, *_):
        self.invariants.clear()
        await super().__aexit__()

    @property
    def now(self):
        return self.clock.tick()

    @property
    def today(self):
        return int(self.clock.true_time() // DAY)

    @property
    def groups(self):
        return [venue for venue in self.venues if venue.kind not in ("private", "inline")]

    @property
    def chats(self):
        return list(dict.fromkeys([*self.venues, *self.desks.values()]))

    @property
    def is_up(self):
        return self.now >= self.up_from

    @property
    def is_listening(self):
        return self.telegram.poll_ends_at < math.inf

    def bot_knows(self, venue, message):
        return message not in self.strays or self.saved.has_message(venue, message)

    def tell(self, what):
        self.story.append(f"{self.now:10.1f} {what}")

    @contextmanager
    def watching(self, watcher):
        unwatch = self.telegram.watch(watcher)
        yield
        unwatch()

    async def settle(self):
        """The clock moves only while the bot rests, so the invariants miss no moment."""
        await until_idle()
        if self.running and self.running.done():
            running, self.running = self.running, None
            running.result()
        self._collect_calls()
        if self.saved:
            self.saved.refresh()
        for invariant in self.invariants:
            invariant.look()

    async def stop(self):
        """The bot gives what is under way a few seconds, and they have to pass."""
        self._stop.set()
        await self.settle()
        for _ in range(10):
            if self.running:
                await self.wait(1, jump=False)
        if self.running:
            raise Broken("the bot does not stop")

    def _collect_calls(self):
        calls = self.telegram.calls
        self.calls = [call for call in calls if call.status is not None]
        calls[:] = [call for call in calls if call.status is None]
        for call in self.calls:
            if call.chat:
                subject = f"{call.method} {call.chat} {call.params.get('message_id', '')}"
                self.tell(f"    {subject}: {call.error or call.status}")

    def _jump_to(self, tick):
        before = self.now
        super()._jump_to(tick)
        self._jumped += self.now - before
