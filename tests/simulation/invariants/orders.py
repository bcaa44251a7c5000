"""An order is one try with one set of dice, its stars follow the table, and its chat shows it."""

from collections import defaultdict
from dataclasses import dataclass, replace

from tests.simulation.reading import dice_lines, dice_shown, numbers, once_an_edit, ordered, turns
from tests.simulation.world import Broken, monday_of

# The pizzas and the par of each weekday's order, from Monday on.
_WEEK = ((7, 2), (10, 3), (7, 3), (8, 2), (13, 4), (8, 3), (11, 3))


def goal(day):
    return _WEEK[day - monday_of(day)]


def _stars_due(day, taken):
    """None while the order can still be filled in one turn more than par, at five a turn."""
    pizzas, par = goal(day)
    if sum(taken) == pizzas:
        return 3 if len(taken) <= par else 2
    return 1 if pizzas - sum(taken) > 5 * (par + 1 - len(taken)) else None


@once_an_edit
def _shows(message, order):
    heading, *rest = message.text.split("\n")
    if not heading.startswith("🧾"):
        return False
    if order.stars:
        return heading.count("⭐") == order.stars and order.turns in map(turns, rest)
    return (
        ordered(message) == (order.day, order.roll)
        and numbers(heading) == [goal(order.day)[0] - sum(order.turns)]
        and dice_shown(message) == dice_lines(order.dice_in_play)
    )


@dataclass
class _Watch:
    order: object = None  # the newest, as last seen
    changed_at: float = 0.0
    fault: str | None = None


class Orders:
    def __init__(self, world):
        self._world, self._seen, self._watches = world, {}, defaultdict(_Watch)

    def look(self):
        orders = self._world.saved.orders
        if orders is not self._seen:
            for key in self._seen.keys() | orders.keys():
                before, order = self._seen.get(key), orders.get(key)
                if before != order and (fault := self._judge(before, order)):
                    raise Broken(f"orders: {fault}: {before} became {order}")
            self._seen = orders
        for person, desk in self._world.desks.items():
            self._check_chat(person, desk)

    def _judge(self, before, order):
        """What is wrong with this change to a person's order of one day, if anything."""
        world = self._world
        if order is None:
            newest = world.saved.newest_order(before.person)
            gave_way = not before.stars and newest and newest.day > before.day
            owner = world.saved.rows("SELECT 1 FROM players WHERE user_id = ?", before.person)
            return None if gave_way or not owner else "an order is gone"
        if before and replace(before, name=order.name) == order:
            return None
        if before is None and order.day != world.today:
            return "an order was begun on another day than its own"
        if before and not self._goes_on(before, order):
            return "a second try, or another roll"
        taken = order.turns
        *earlier, due = (_stars_due(order.day, taken[:n]) for n in range(len(taken) + 1))
        if order.stars != due or any(earlier):
            return "the stars do not follow from the turns"
        if order.stars:
            if order.is_late != (monday_of(world.today) > order.day):
                return "it counts for the wrong week"
            world.counts["orders finished"] += 1
            world.counts["orders finished after midnight"] += order.day < world.today
            world.counts["orders finished after their week"] += order.is_late
        return None

    def _goes_on(self, before, order):
        if before.stars or order.turns[: len(before.turns)] != before.turns:
            return False
        if order.stars:
            return True
        is_same_roll = (order.roll, order.play["rolled"]) == (before.roll, before.play["rolled"])
        return order.seed == before.seed and (is_same_roll or order.roll > before.roll)

    def _check_chat(self, person, desk):
        world, watch = self._world, self._watches[desk]
        excuses = (world.up_from, desk.edits_from, desk.sends_from)
        deadline = max(watch.changed_at, desk.acted_at, *excuses) + world.patience
        if watch.fault and world.now > deadline:
            raise Broken(f"orders: in {desk}, {watch.fault}")
        order = world.saved.newest_order(person.id)
        if order != watch.order:
            watch.order, watch.changed_at = order, world.now
        watch.fault = order and self._fault(desk, order)

    def _fault(self, desk, order):
        said = desk.said
        true = [each for each in [*desk.swept, *said] if _shows(each, order)]
        if not true:
            return f"{order} is not shown"
        boards = [each for each in said if ordered(each) and self._world.bot_knows(desk, each)]
        spare = [each for each in boards if each is not true[-1] and len(boards) > (each in true)]
        return f"message {spare[0].id} is a board too many" if spare else None
