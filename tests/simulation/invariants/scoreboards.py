"""A group's scoreboard adds up to the orders of those who are on it, and is posted for a reason."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.simulation.invariants.orders import goal
from tests.simulation.reading import numbers, once_an_edit, scored, turns
from tests.simulation.world import Broken, monday_of

_MARK = re.compile(r"Person\d+x(?:r\d+)?")  # with what a change of name has added
_WEEKS_STARS = re.compile(r"\xa0(\d+)\xa0⭐")


def _mark(text):
    """Blank names and namesakes have none, and are told apart only by their figures."""
    return "".join(_MARK.findall(text))


@once_an_edit
def _difference(message, orders):
    """The first way in which a scoreboard differs from these finished orders, if there is one."""
    day, lines = scored(message), message.text.split("\n")
    if any(order.day > day for order in orders):
        return "it is of an earlier day than a result"
    if numbers(lines[0]) != list(goal(day)):
        return "it names another day's order"
    return (
        _check_today(lines, [order for order in orders if order.day == day])
        or _check_week(lines, _sums(orders, monday_of(day)))
        or _check_winners(lines, _sums(orders, monday_of(day) - 7))
    )


def _sums(orders, monday):
    stars = Counter()
    for order in orders:
        if monday_of(order.day) == monday:
            stars[order.person, _mark(order.name)] += order.stars
    return [(total, mark) for (_, mark), total in stars.items()]


def _check_today(lines, orders):
    rows = [line for line in lines if line.startswith("⭐")]
    below = "".join(lines[lines.index(rows[0]) + len(rows) :][:1]) if rows else ""
    shown = [(row.count("⭐"), _mark(row), turns(row)) for row in rows]
    due = [(order.stars, _mark(order.name), order.turns) for order in orders]
    return _compare("today's rows", shown, sum(numbers(below)), due)


def _check_week(lines, due):
    parts = next((line.split(" · ") for line in lines if _WEEKS_STARS.search(line)), [])
    shown = [(int(found[1]), _mark(each)) for each in parts if (found := _WEEKS_STARS.search(each))]
    return _compare("the week's sums", shown, sum(numbers(" ".join(parts[len(shown) :]))), due)


def _check_winners(lines, sums):
    line, best = next((line for line in lines if line.startswith("🏆")), ""), max(sums, default=[0])
    due = [(stars, mark) for stars, mark in sums if stars == best[0]]
    _, is_tie, names = line.partition("🤝")
    shown = [(best[0], _mark(name)) for name in (names.split(", ") if is_tie else [line]) if name]
    return _compare("last week's winners", shown, sum(numbers(line)), due)


def _compare(what, shown, more, due):
    """Each entry begins with its stars. The best are shown, in order, and the rest are counted."""
    best = sorted((entry[0] for entry in due), reverse=True)[: len(shown)]
    is_true = not Counter(shown) - Counter(due) and [entry[0] for entry in shown] == best
    if is_true and len(shown) + more == len(due):
        return None
    return f"{what} are {shown} and {more} more, not {due}"


@dataclass
class _Watch:
    orders: tuple = ()
    busy_at: float = 0.0  # a scoreboard waits until the chat's other messages have gone
    fault: str | None = None
    posted: list = field(default_factory=list)  # every message that has been a scoreboard
    days_with_results: set = field(default_factory=set)


class Scoreboards:
    def __init__(self, world):
        self._world, self._watches = world, defaultdict(_Watch)

    def look(self):
        for venue in self._world.groups:
            watch = self._watches[venue]
            self._check_when_calm(venue, watch)
            players = self._world.saved.on_scoreboard(venue)
            self._follow_results(venue, watch, players)
            self._check_new_posts(venue, watch)
            watch.fault = self._fault(venue, watch, players)

    def _check_when_calm(self, venue, watch):
        world = self._world
        excuses = (world.up_from, venue.edits_from, venue.sends_from)
        if world.now > max(watch.busy_at, venue.acted_at, *excuses) + world.patience:
            venue.scoreboards_owed = 0  # several reasons may have led to one post
            if watch.fault:
                raise Broken(f"scoreboards: in {venue}, {watch.fault}")
        if any(call.chat in venue.ids and not call.error for call in world.calls):
            watch.busy_at = world.now

    def _follow_results(self, venue, watch, players):
        world = self._world
        finished = (each for each in world.saved.orders.values() if each.stars and not each.is_late)
        orders = tuple(each for each in finished if each.person in players)
        if orders != watch.orders:
            watch.orders, watch.busy_at = orders, world.now
            if world.today in {each.day for each in orders} - watch.days_with_results:
                watch.days_with_results.add(world.today)
                venue.scoreboards_owed += 1

    def _check_new_posts(self, venue, watch):
        """`/daily`, its button, an upgrade and a day's first result are each a reason for one."""
        for message in venue.said:
            if scored(message) and message not in watch.posted:
                watch.posted.append(message)
                if not venue.scoreboards_owed:
                    raise Broken(f"scoreboards: in {venue}, {message.id} was posted for no reason")
                venue.scoreboards_owed -= message not in self._world.strays

    def _fault(self, venue, watch, players):
        world = self._world
        if unasked := players - venue.entrants:
            return f"{unasked} did not ask to be on it, or left the group"
        here = [each for each in watch.posted if each.chat is venue.chat and not each.deleted]
        known = [each for each in here if world.bot_knows(venue, each)]
        erased = [mark for marks in world.erased.values() for mark in marks]
        if left := [each.id for each in known if any(mark in each.text for mark in erased)]:
            return f"an erased name is on message {left[0]}"
        live = list(filter(scored, known))
        if len(live) > 1:
            return f"message {live[0].id} is a scoreboard too many"
        if not live:
            is_due = world.saved.has_scoreboard(venue) and not any(map(scored, venue.swept))
            return "the scoreboard is not shown" if is_due else None
        difference = _difference(live[0], watch.orders)
        if not difference and "🏆" in live[0].text:
            world.counts["a week's winner is shown"] = 1
        return difference and f"{difference}: {live[0].text!r}"
