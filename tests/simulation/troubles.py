"""What goes wrong. Life goes on inside each `async with`, and leaving it ends the trouble.

A trouble also says what it excuses, and until when. The invariants allow nothing else.
"""

import asyncio
import math
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

from bot.demo.standin import ApiError, DroppedConnection
from tests.simulation.invariants.repeats import nothing_changes

_BACK_WITHIN = 15
_HANG = 20  # longer than the bot waits for a reply
_NOTICED_WITHIN = 1  # what the owner does to the database


# Of the whole bot


@asynccontextmanager
async def hiccups(world):
    """Calls fail once: the first of each method, and some others. That excuses nothing."""
    failed, methods = set(), set()

    async def hook(call, take_effect):
        subject = f"{call.method} {call.params}"
        if subject in failed:
            failed.remove(subject)
        elif call.method not in methods or world.rng.random() < 0.2:
            methods.add(call.method)
            failed.add(subject)
            await _fail(world, call, take_effect)

    with _hooked(world, hook):
        yield


@asynccontextmanager
async def lost_polls(world):
    """One poll fails every three minutes."""
    due = world.now

    async def hook(call, _):
        nonlocal due
        if call.method == "getUpdates" and world.now >= due:
            due = world.now + 180
            raise ApiError.outage()

    with _hooked(world, hook):
        yield


@asynccontextmanager
async def outage(world):
    """The polls, or the other calls, or both, all fail or all hang."""
    spared = world.rng.choice(("polls", "others", None))
    hang = world.rng.choice((0, _HANG))

    async def hook(call, take_effect):
        if spared != ("polls" if call.method == "getUpdates" else "others"):
            await _fail(world, call, take_effect, hang)

    with _down(world, back_within=hang + _BACK_WITHIN), _hooked(world, hook):
        world.telegram.end_poll()
        yield


@asynccontextmanager
async def locked_database(world):
    with _down(world), _sends_unsaved(world), closing(sqlite3.connect(world.database)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def bug(world):
    """One job of the database raises, whether it is a handler's, a timer's or a loop's."""
    dooms = iter([False] * world.rng.randrange(8) + [True])
    with _down(world), _sends_unsaved(world):
        world.worker.is_doomed = lambda: next(dooms, False)
        yield
        world.worker.is_doomed = lambda: False


@asynccontextmanager
async def restart(world):
    with _down(world, back_within=0):
        await world.stop()
        yield
        await world.start()


@asynccontextmanager
async def kill(world):
    """It comes in the middle of whatever the bot was last asked to do."""
    with _down(world, back_within=0):
        with _sends_unsaved(world):
            for _ in range(world.rng.randrange(40)):
                await asyncio.sleep(0)
            await world.kill()
        world.killed_at = world.now
        yield
        await world.start()


@asynccontextmanager
async def lost_confirmation(world):
    """The bot is killed once it has handled some updates, and before it has confirmed them."""

    async def hook(call, _):
        if call.method == "getUpdates":
            raise ApiError.outage()

    with _down(world, back_within=0):
        with _hooked(world, hook):
            await world.settle()
            await world.kill()
        world.killed_at = world.now
        with nothing_changes(world):
            await world.start()
    yield


async def _fail(world, call, take_effect, hang=0):
    """Either the call is lost or, unless it is a poll, its reply."""
    if call.method != "getUpdates" and world.rng.random() < 0.5:
        with _sends_unsaved(world):
            await take_effect()
    if hang:
        await world.clock.sleep(hang)
        raise asyncio.CancelledError  # nobody is left to hear an error
    raise world.rng.choice((DroppedConnection, ApiError.outage()))


@contextmanager
def _hooked(world, hook):
    world.telegram.hook = hook
    yield
    world.telegram.hook = None


@contextmanager
def _down(world, back_within=_BACK_WITHIN):
    at_least = world.up_from
    world.up_from = world.errors_until = math.inf
    world.taps.clear()
    yield
    world.up_from = world.errors_until = max(at_least, world.now + back_within)


@contextmanager
def _sends_unsaved(world):
    def note(change):
        if getattr(change, "edits", None) == 0 and change.sender is world.telegram.bot:
            world.strays.add(change)

    with world.watching(note):
        yield


# Of one chat


@asynccontextmanager
async def removal(world, venue):
    """The bot is put out of a group, or blocked in private, and later let back."""
    chat, is_private = venue.chat, venue.kind == "private"
    with _refusing(world, venue, edits=True, is_announced=True), _cut_off(world, venue):
        chat.block_bot() if is_private else chat.remove_bot(venue.people[0])
        yield
        chat.unblock_bot() if is_private else chat.add_bot(venue.people[0])


@asynccontextmanager
async def mute(world, venue):
    chat, is_announced = venue.chat, world.rng.random() < 0.5
    chat.edits_pass = world.rng.random() < 0.5
    with _refusing(world, venue, edits=not chat.edits_pass, is_announced=is_announced):
        chat.mute_bot(notice=is_announced)
        yield
        chat.unmute_bot(notice=is_announced)


@asynccontextmanager
async def closed_topics(world, venue):
    chat, closed = venue.chat, world.rng.sample(venue.threads, min(2, len(venue.threads)))
    chat.edits_pass = world.rng.random() < 0.5
    with _refusing(world, venue, edits=not chat.edits_pass, is_announced=False):
        for thread in closed:
            chat.close_topic(thread)
        yield
        for thread in closed:
            chat.reopen_topic(thread)


@asynccontextmanager
async def slow_mode(world, venue):
    with _refusing(world, venue, edits=False, is_announced=False):
        venue.chat.slow_mode = world.rng.choice((10, 60))
        yield
        venue.chat.slow_mode = 0


@asynccontextmanager
async def owners_block(world, venue):
    """The owner shuts the chat out. A private chat's id is its person's, who leaves every table."""
    chat_id = venue.ids[-1]
    with _refusing(world, venue, edits=True, is_announced=True):
        world.shut_out.add(chat_id)
        world.saved.rows("INSERT INTO blocked VALUES (?)", chat_id)
        world.taps.clear()
        await world.wait(_NOTICED_WITHIN)
        with _cut_off(world, venue):
            yield
        world.saved.rows("DELETE FROM blocked WHERE telegram_id = ?", chat_id)
        await world.wait(_NOTICED_WITHIN)
        world.shut_out.remove(chat_id)


@contextmanager
def _refusing(world, venue, *, edits, is_announced):
    """Unless it is told, the bot finds the end by trying: each minute at first, hourly at last."""
    began, edits_from, sends_from = world.now, venue.edits_from, venue.sends_from
    venue.has_trouble, venue.sends_from = True, math.inf
    venue.edits_from = math.inf if edits else edits_from
    yield
    found_out = world.now + (0 if is_announced else min(3600, 60 + world.now - began))
    venue.has_trouble, venue.sends_from = False, max(sends_from, found_out)
    venue.edits_from = max(edits_from, found_out) if edits else edits_from


@contextmanager
def _cut_off(world, venue):
    venue.is_cut_off = True
    world.taps.clear()
    yield
    venue.is_cut_off = False


# What is not undone


def sweep(world, venue):
    """Somebody deletes one of the bot's last messages, and the bot is not told."""
    for message in world.rng.sample(venue.said[-2:], bool(venue.said)):
        world.tell(f"{venue}: message {message.id} is deleted")
        venue.swept.append(message)
        venue.chat.delete(message)
    if venue.card:  # that is the end of its table
        venue.edits_from, venue.people = math.inf, []


def delete_topic(world, venue):
    thread = venue.threads.pop()
    world.tell(f"{venue}: topic {thread} is deleted")
    venue.swept += [each for each in venue.said if each.thread == thread]
    venue.chat.delete_topic(thread)


def upgrade(world, venue):
    notices = ["added", *world.rng.sample(("old", "new"), world.rng.choice((1, 2)))]
    world.rng.shuffle(notices)
    world.tell(f"{venue} is upgraded, with the notices {notices}")
    venue.chat, venue.acted_at = venue.chat.upgrade(notices), world.now
    venue.ids.append(venue.chat.id)
    venue.swept.clear()
    venue.scoreboards_owed += 1


OF_THE_BOT = (hiccups, lost_polls, outage, locked_database, bug, restart, kill)
OF_A_CHAT = {
    "private": (removal, owners_block),
    "group": (removal, owners_block, mute),
    "forum": (removal, mute, slow_mode, closed_topics, closed_topics),
    "comments": (removal, mute, slow_mode),
    "inline": (),
}
