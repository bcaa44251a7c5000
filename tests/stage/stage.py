import asyncio
import hashlib
from collections import deque
from contextlib import ExitStack, closing
from itertools import count
from unittest.mock import AsyncMock, patch

from bot.app import App
from bot.demo.standin import StandIn
from bot.settings import Settings
from rules import Dice, seeded_roll
from rules.dice import fingerprint
from storage import records
from storage.cards import AWAKE_SECONDS
from storage.files import open_to_read
from storage.saved import recent
from tests.stage.cast import Place
from tests.stage.clock import OPENING_NIGHT, TestClock

# Only so that a bot that never comes to rest fails its test instead of hanging it.
_GIVE_UP_SECONDS = 120
# A bot whose calls are refused so many times in a row, with no pause, is going round in circles.
_ENDLESS_REFUSALS = 100
# A jump over quiet time lands so many seconds before anything is due.
_RUN_UP = 10


def seeds_that_start_the_first_seat():
    """The lot is the fingerprint modulo the seats, and every number up to 8 divides 840."""
    seeds = (hashlib.sha256(b"%d" % number).digest() for number in count())
    return (seed for seed in seeds if int(fingerprint(seed), 16) % 840 == 0)


class Stage:
    """`async with Stage(folder) as stage`. `pace` limits the stand-in and the bot alike.

    Whatever people do here returns once the bot has done all that it can without time passing.
    """

    def __init__(self, folder, *, pace=0, think=0.0, profile=False, **settings):
        self.clock = TestClock()
        self.telegram = StandIn(
            now=self.clock.true_time, calls_per_minute=pace, polls_time_out=False
        )
        self.database = folder / "games.db"
        self.settings = {"database_path": self.database, "group_calls_per_minute": pace, **settings}
        self.seeds = seeds_that_start_the_first_seat()
        self.app = self.running = None
        self._think, self._stop = think, None
        self._profile, self._patches = profile, ExitStack()
        self._script, self._rolled = deque(), {}

    async def __aenter__(self):
        if not self._profile:  # it takes dozens of calls at every start
            self._patches.enter_context(patch("bot.owner.profile.publish", AsyncMock()))
        self._patches.enter_context(patch("storage.database.BUSY_MILLISECONDS", 20))
        # A poll lasts for as long as the clock stands still, however slow the machine is.
        self._patches.enter_context(patch("bot.network.polling._EXTRA_READ_SECONDS", 3600))
        # A month on the tests' clock need not stop every hour to look for cards that are due.
        self._patches.enter_context(patch("bot.dispatch.idle_cards._LONGEST_SLEEP", AWAKE_SECONDS))
        await self.telegram.__aenter__()
        try:
            await self.start()
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_):
        try:
            await self.stop()
        finally:
            self._patches.close()
            await self.telegram.__aexit__()

    def launch(self, **settings):
        recent.tables.clear()  # as in a new process
        self.settings |= settings
        given = Settings(token=self.telegram.token, api_url=self.telegram.url, **self.settings)
        self.app = App(
            given, clock=self.clock, seed=self.seeds.__next__, dice=self._dice, think=self._think
        )
        self._stop = asyncio.Event()
        self.running = asyncio.create_task(self.app.run(self._stop))

    async def start(self, **settings):
        self.launch(**settings)
        await self.settle()

    async def stop(self):
        running, self.running = self.running, None
        if running:
            self._stop.set()
            await running

    async def kill(self):
        """Stop at once, and leave no note of when."""
        with patch("bot.app._WIND_DOWN_SECONDS", 0), patch("storage.facts.put"):
            await self.stop()

    async def restart(self, **settings):
        await self.stop()
        await self.start(**settings)

    def script(self, rolls):
        """The next rolls of any game, separated by spaces. After them the seed takes over."""
        self._script.extend(map(Dice.parse, rolls.split()))

    def group(self, title="Family", **kind):
        return Place(self, self.telegram.group(title, **kind))

    def records(self):
        with closing(open_to_read(self.database)) as db:
            return list(records.finished(db))

    def edits_tried(self, message):
        """Refused ones count too. A photo refuses a new text, so its `edits` prove nothing."""
        target = (message.chat.id, message.id)
        edits = (call for call in self.telegram.calls if call.method.startswith("edit"))
        return sum((call.chat, call.params.get("message_id")) == target for call in edits)

    def query(self, sql, *values):
        with closing(open_to_read(self.database)) as db:
            return db.execute(sql, values).fetchall()

    async def settle(self):
        async with asyncio.timeout(_GIVE_UP_SECONDS):
            calm = 0
            for spin in count():
                if self.running is None:
                    return
                if self.running.done():
                    running, self.running = self.running, None
                    running.result()
                calm = calm + 1 if self._is_at_rest() else 0
                if calm == 3:
                    return
                if spin % 64 == 63 and self._retries_without_pause():
                    await self.kill()
                    raise AssertionError(f"the bot repeats {self.telegram.calls[-1]} for ever")
                await asyncio.sleep(0 if calm or spin % 8 else 0.0005)

    async def wait(self, seconds, *, jump=None):
        """Let time pass, stopping wherever somebody wakes or a poll ends.

        A day has 17,280 polls. So, unless a hook may want to see them, those of a quiet stretch
        are jumped over, and the bot is told that it has heard them.
        """
        clock, end = self.clock, self.clock.tick() + seconds + 1e-5
        await self.settle()
        while clock.tick() < end:
            poll_ends = self.telegram.poll_ends_at - OPENING_NIGHT
            clock.move_to(min(clock.next_waking, poll_ends, end))
            await self.settle()
            if poll_ends <= clock.tick():
                self.telegram.end_poll()
                await self.settle()
                if self.telegram.hook is None if jump is None else jump:
                    self._jump_to(min(clock.next_waking, end) - _RUN_UP)

    def _jump_to(self, tick):
        seconds = tick - self.clock.tick()
        if seconds > 0 and self.telegram.quiet and self.app.hearing.at:
            self.clock.move_to(tick)
            self.app.hearing.at += seconds

    async def wait_while_updates_are_stuck(self, seconds):
        with patch.object(type(self.telegram), "quiet", True):
            await self.wait(seconds)

    def _retries_without_pause(self):
        ended = [call for call in self.telegram.calls[-_ENDLESS_REFUSALS - 1 :] if call.error]
        alike = {(call.method, call.chat, call.error, call.time) for call in ended}
        return len(ended) >= _ENDLESS_REFUSALS and len(alike) == 1

    def _is_at_rest(self):
        sleepers, tasks = set(self.clock.sleepers), {*self.app.tasks, *self.app.alerting}
        # Apart from its tasks, the bot sleeps only to sit out a failure, or to watch its webhook.
        main_loop_sleeps = bool(sleepers - tasks)
        if self.app.uptime.down_because:
            heard_all = main_loop_sleeps and not list(self.app.tasks)
        elif self.settings.get("webhook_url") and self.telegram.webhook_url:
            heard_all = main_loop_sleeps and self.telegram.quiet
        else:
            heard_all = main_loop_sleeps or self.telegram.quiet
        return heard_all and tasks <= sleepers

    def _dice(self, seed, number, count):
        if (seed, number) not in self._rolled and self._script:
            self._rolled[seed, number] = self._script.popleft()
        return self._rolled.get((seed, number)) or seeded_roll(seed, number, count)
