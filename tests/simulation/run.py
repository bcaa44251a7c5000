"""One seed's run: a few chats, life among troubles, and then a calm in which every game ends."""

import logging

from tests.simulation import troubles
from tests.simulation.invariants import books
from tests.simulation.invariants.boards import Boards
from tests.simulation.invariants.service import Service
from tests.simulation.invariants.signs import Signs
from tests.simulation.invariants.timing import Timing
from tests.simulation.invariants.welcomes import Welcomes
from tests.simulation.people import People
from tests.simulation.world import World

_STEPS = 100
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
            world.invariants.append(Welcomes(world))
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
        self._steps_left = _STEPS
        self._trouble = None  # the bot's
        self._asleep = None  # the venue whose timers are left to run

    async def run(self):
        world = self._world
        for kind in self._rng.sample(list(troubles.OF_A_CHAT), 3):
            await self._people.move_in(kind)
        while self._steps_left:
            await self._step(idleness=10)
        calm_from = max(world.now, world.up_from, *(each.sends_from for each in world.venues))
        await world.wait(calm_from - world.now)
        for venue in world.venues:
            await self._people.finish(venue)
        await world.wait(60)

    async def _step(self, idleness):
        world, rng = self._world, self._rng
        self._steps_left -= 1
        weights = {
            self._act: 87 - idleness,
            self._idle: idleness,
            self._trouble_the_bot: 5,
            self._trouble_a_chat: 5,
            self._change_for_good: 3,
        }
        (happening,) = rng.choices(list(weights), weights.values())
        await happening(rng.choice([venue for venue in world.venues if venue.people]))
        await world.wait(rng.choice((0, 0.6, 0.6, 2, 4)), jump=True)

    async def _act(self, venue):
        if venue is not self._asleep:
            self._people.act(venue)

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
        if whim < 0.3 and venue.kind not in ("private", "inline"):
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
