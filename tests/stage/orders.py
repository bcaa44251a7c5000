"""Playing the order of the day with scripted dice."""

from rules.order import DAY_SECONDS, day_of, weekday

MONDAY, TUESDAY, WEDNESDAY, THURSDAY, FRIDAY, SATURDAY, SUNDAY = range(7)
# By the pizzas that a turn takes: its rolls, and the taps that answer them. 0 is a bust.
_TURNS = {
    0: ("MMMMCSTP MMMMMMM", "🍕"),
    1: ("MMMMCSTP", "✋"),
    2: ("MMMMCCCC", "✋"),
    3: ("MMMMCCCC SSSSTP", "🍕 ✋"),
    4: ("MMMMCCCC SSSSTP TTTTP", "🍕 🍕 ✋"),
    5: ("MMMMCCCC SSSSTP TTTTP PPPP", "🍕 🍕 🍕 🍕"),
}


def rolls_of(*turns):
    return " ".join(_TURNS[pizzas][0] for pizzas in turns)


def taps_of(*turns):
    return " ".join(_TURNS[pizzas][1] for pizzas in turns).split()


async def take_turns(human, *turns, pause=0.0):
    """For an order that is open, with these turns scripted. Returns the last toast."""
    for label in taps_of(*turns):
        toast = await human.taps(label)
        await human.place.stage.wait(pause)
    return toast


async def play_order(human, *turns, pause=0.0):
    """Begin today's order in private and play these turns. Returns the person there."""
    alone, stage = human.in_private, human.place.stage
    stage.script(rolls_of(*turns))
    await alone.says("/daily")
    await take_turns(alone, *turns, pause=pause)
    return alone


async def wait_for(stage, day, *, hour=12.0):
    """Leap to this hour, in UTC, of the next such weekday after today."""
    now = stage.clock.true_time()
    days = (day - weekday(day_of(now)) - 1) % 7 + 1
    stage.clock.move_to(stage.clock.tick() + (day_of(now) + days) * DAY_SECONDS + hour * 3600 - now)
    await stage.wait(0)
