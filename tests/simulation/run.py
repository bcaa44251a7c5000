"""One seed's run: a few chats, life among troubles, and then a calm in which every game ends."""

import logging

from tests.simulation import troubles
from tests.simulation.invariants import books
from tests.simulation.invariants.boards import Boards
from tests.simulation.invariants.orders import Orders
from tests.simulation.invariants.scoreboards import Scoreboards
from tests.simulation.invariants.service import Service
from tests.simulation.invariants.signs import Signs
from tests.simulation.invariants.timing import Timing
from tests.simulation.invariants.welcomes import Welcomes
from tests.simulation.people import People
from tests.simulation.world import DAY, World, monday_of

_STEPS_A_STRETCH = 15
_TAPS_AT_AN_ORDER = (2, 5, 20, 20)  # before its owner puts it down
_STEPS_A_TROUBLE = 7  # on average
_PAUSES = (5, 20, 45, 70, 200, 450, 700)
_OVER_A_DAY = 25 * 3600
_AGAIN = "pytest 'tests/soak/test_simulation.py::test_seed[{}]'"


async def simulate(folder, seed):
    """Returns the world. Its `story` tells what happened, and its `counts` how often."""
    world = World(folder, seed)
    service = Service(world)
    logging.root.addHandler(service)
    try:
        async with world:
            world.invariants += [service, Signs(world), Boards(world), Timing(world)]
            world.invariants += [Welcomes(world), Orders(world), Scoreboards(world)]
            await _Life(world).run()
            books.check(world)
    except Exception as error:
        print(*world.story, sep="\n")
        error.add_note(f"Seed {seed}. To see it again: {_AGAIN.format(seed)}")
        raise
    finally:
        logging.root.removeHandler(service)
    return world


class _Life:
    """Troubles nest: the bot has one at a time, and so has each chat."""

    def __init__(self, world):
        self._world, self._rng, self._people = world, world.rng, People(world)
        self._steps_left = 0
        self._trouble = None  # the bot's
        self._asleep = None  # the venue whose timers are left to run

    async def run(self):
        world = self._world
        for kind in self._rng.sample(list(troubles.OF_A_CHAT), 3):
            await self._people.move_in(kind)
        first_day = world.today
        for _ in range(2):  # only the first of a day's results may move the scoreboard
            await self._people.take_the_order(world.groups[0], most_taps=100)
        # Between stretches of chance comes what is too important to be left to it.
        for event in (self._delete_a_topic, self._midnight, self._repeat_updates, self._midnight):
            await self._stretch()
            await world.wait(max(0, world.up_from - world.now))
            await event()
        await self._stretch()
        calm_from = max(world.now, world.up_from, *(each.sends_from for each in world.chats))
        await world.wait(calm_from - world.now)
        await self._erase_a_result()
        for venue in world.venues:
            await self._people.finish(venue)
        await world.wait(60)
        world.counts["midnights"] = world.today - first_day
        world.counts["weeks' ends"] = (monday_of(world.today) - monday_of(first_day)) // 7

    async def _stretch(self):
        self._steps_left, self._asleep = _STEPS_A_STRETCH, None
        while self._steps_left:
            await self._step(idleness=10)

    async def _delete_a_topic(self):
        """A game is there when the topic goes, and is asked for again afterwards."""
        for venue in self._world.groups:
            if venue.kind == "forum" and len(venue.threads) > 1:
                self._people.ask_for_a_game(venue)
                await self._world.wait(4)
                troubles.delete_topic(self._world, venue)
                self._people.ask_for_a_game(venue)

    async def _midnight(self):
        """Somebody begins an order in the day's last seconds, and goes on with it afterwards."""
        world, rng = self._world, self._rng
        midnight = (world.today + 1) * DAY
        world.tell("midnight is near")
        await world.wait(max(0, midnight - 10 - world.clock.true_time()), jump=True)
        person = await self._people.take_the_order(rng.choice(world.groups), most_taps=2)
        await world.wait(max(0, midnight - world.clock.true_time()))
        await self._people.play_the_order(person, rng.choice(_TAPS_AT_AN_ORDER))

    async def _repeat_updates(self):
        world = self._world
        await world.wait(5)  # so that a poll is open
        self._people.ask_for_the_scoreboard(world.groups[0])
        for venue in world.venues:
            if venue.people:
                self._people.act(venue)
        await self._suffer(troubles.lost_confirmation)

    async def _erase_a_result(self):
        """Somebody who has stars asks in private to be forgotten, with the scoreboard in sight."""
        world = self._world
        self._people.ask_for_the_scoreboard(world.groups[0])
        await world.wait(world.patience + 1)
        with_stars = [order.person for order in world.saved.orders.values() if order.stars]
        for person_id in with_stars[:1]:
            await self._people.be_forgotten(world.desks[world.telegram.people[person_id]])
        await world.wait(world.patience + 1)

    async def _step(self, idleness):
        world, rng = self._world, self._rng
        self._steps_left -= 1
        weights = {
            self._act: 82 - idleness,
            self._order: 4,
            self._idle: idleness,
            self._trouble_the_bot: 5,
            self._trouble_a_chat: 5,
            self._change_for_good: 4,
        }
        (happening,) = rng.choices(list(weights), weights.values())
        reaches_desks = happening in (self._trouble_a_chat, self._change_for_good)
        venues = world.chats if reaches_desks and rng.random() < 0.5 else world.venues
        await happening(rng.choice([venue for venue in venues if venue.people]))
        await world.wait(rng.choice((0, 0.6, 0.6, 2, 4)), jump=True)

    async def _act(self, venue):
        if venue is not self._asleep:
            self._people.act(venue)

    async def _order(self, venue):
        await self._people.take_the_order(venue, self._rng.choice(_TAPS_AT_AN_ORDER))

    async def _idle(self, venue):
        """While the bot is down there is no quiet time to jump over, so a day would be too slow."""
        seconds = self._rng.choice(_PAUSES + (_OVER_A_DAY,) * self._world.is_up)
        self._world.tell(f"{seconds} s pass")
        game = self._world.saved.live_game(venue)
        if game and game.awaited and self._rng.random() < 0.5:
            self._asleep = venue
        await self._world.wait(seconds, jump=True)

    async def _trouble_the_bot(self, venue):
        if self._trouble is None and self._world.is_up:
            await self._act(venue)  # so that the trouble finds the bot at work
            self._trouble = self._rng.choice(troubles.OF_THE_BOT)
            await self._suffer(self._trouble)
            self._trouble = None

    async def _trouble_a_chat(self, venue):
        if self._can_change(venue) and (choice := troubles.OF_A_CHAT[venue.kind]):
            await self._suffer(self._rng.choice(choice), venue)

    async def _suffer(self, trouble, *venue):
        world, name = self._world, " in ".join(map(str, [trouble.__name__, *venue]))
        world.counts[trouble.__name__] += 1
        world.tell(f"{name} begins")
        async with trouble(world, *venue):
            await world.settle()
            while self._steps_left:
                await self._step(idleness=20)
                if self._rng.randrange(_STEPS_A_TROUBLE) == 0:
                    break
        world.tell(f"{name} ends")

    async def _change_for_good(self, venue):
        world, whim = self._world, self._rng.random()
        if not self._can_change(venue):
            return
        if whim < 0.15 and not venue.card:
            self._people.rename(venue)
        elif whim < 0.3 and venue in world.groups:
            self._people.come_or_go(venue)
        elif whim < 0.5:
            troubles.sweep(world, venue)
        elif whim < 0.7 and not venue.card and world.is_up and not world.shut_out:
            await self._people.be_forgotten(venue)
        elif venue.kind == "group" and len(venue.ids) == 1:
            troubles.upgrade(world, venue)
        elif venue.kind == "forum" and len(venue.threads) > 1:
            troubles.delete_topic(world, venue)

    def _can_change(self, venue):
        """A bug may swallow Telegram's notice of the change, and a lock refuses the owner's."""
        return not (venue.has_trouble or self._trouble in (troubles.bug, troubles.locked_database))
