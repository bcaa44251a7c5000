"""Many live games at once: a thousand, too many, and as many as it will hold."""

import asyncio
import time
from contextlib import suppress
from itertools import cycle, islice

from tests.bench.rig import Crowd, percentile, serving
from tests.bench.strategy.report import heading, judge, show
from tests.service.faults import WRITING

LATENCY = 0.03
EVERY = 5
FLOOD_LIMIT = 20
HOLD = 8
# Telegram takes an answer for 15 s, and a threefold rush leaves twice its length to catch up on.
RUSH_SECONDS = 5
MOST_TAPS_IN_A_RUSH = 100_000
STEP = 500
MOST_GAMES = 8_000


async def thousand_games(folder):
    heading(f"1,000 live games, a tap every {EVERY} s in each, {LATENCY * 1e3:.0f} ms each way")
    async with Crowd(pace=FLOOD_LIMIT) as crowd, serving(crowd, folder) as bot:
        await crowd.grow_to(1000)
        busy = await _steady_play(crowd, bot, rounds=8)
        peak = bot.peak_megabytes
    p99 = percentile(crowd.waits, 0.99)
    show("taps on an up-to-date board", f"{crowd.moves / crowd.taps:.1%}")
    show("CPU", f"{busy:.0%} of a core")
    return [
        _all_answered(crowd),
        judge("from tap to answer", _waits(crowd), "p99 at most 0.3 s", p99 <= 0.3),
        judge("peak memory, without the solver", f"{peak:.0f} MB", "under 100 MB", peak < 100),
    ]


async def held_edits(folder):
    heading(f"600 games, a tap every {EVERY} s in each, while every send and edit is held {HOLD} s")

    async def hold(call, take_effect):
        await asyncio.sleep(HOLD if call.method in WRITING else LATENCY)
        await take_effect()
        await asyncio.sleep(LATENCY)

    async with Crowd(pace=FLOOD_LIMIT) as crowd, serving(crowd, folder):
        await crowd.grow_to(600)
        crowd.telegram.hook = hold
        crowd.start_counting()
        await crowd.tap_steadily(every=EVERY, rounds=6)
    p99 = percentile(crowd.waits, 0.99)
    return [
        _all_answered(crowd),
        judge("from tap to answer", _waits(crowd), "p99 at most 0.3 s", p99 <= 0.3),
    ]


async def overload(folder):
    heading(f"Three times the taps that it serves, for {RUSH_SECONDS} s in 1,000 games, pacing off")
    async with Crowd() as crowd, serving(crowd, folder) as bot:
        await crowd.grow_to(1000)
        crowd.add_latency(LATENCY)
        await crowd.race(taps=3)  # as busy as it can be with nothing piling up
        usual = bot.peak_megabytes
        served = await _rush(crowd)
        ended = time.monotonic()
        await crowd.settle()
        with suppress(TimeoutError):  # a busy bot can be quiet for a moment while it draws
            await asyncio.wait_for(asyncio.gather(*(p.ready() for p in crowd.parties.values())), 5)
        show("taps a second", f"{crowd.taps / RUSH_SECONDS:,.0f} made, {served:,.0f} served")
        show("taps on an up-to-date board", f"{crowd.moves / crowd.taps:.0%}")
        show("from tap to answer", _waits(crowd))
        show("caught up after", f"{time.monotonic() - ended:.1f} s")
        stuck = sum(not party.is_ready for party in crowd.parties.values())
        peak = bot.peak_megabytes
        memory = f"{peak:.0f} MB, {usual:.0f} MB before"
        verdicts = [
            _all_answered(crowd),
            judge("games whose move is not on the board", str(stuck), "none", not stuck),
            judge("peak memory", memory, "at most a tenth more", peak <= 1.1 * usual),
        ]
        await _steady_play(crowd, bot, rounds=1)
    p99 = percentile(crowd.waits, 0.99)
    return [
        *verdicts,
        judge("usual play afterwards", _waits(crowd), "p99 at most 0.3 s", p99 <= 0.3),
    ]


async def capacity(folder):
    heading(f"Live games before p99 passes 1 s, with a tap every {EVERY} s in each")
    held = 0
    async with Crowd(pace=FLOOD_LIMIT) as crowd, serving(crowd, folder) as bot:
        for games in range(STEP, MOST_GAMES + 1, STEP):
            await crowd.grow_to(games)
            own, began = time.process_time(), time.monotonic()
            busy = await _steady_play(crowd, bot, rounds=3)
            own = (time.process_time() - own) / (time.monotonic() - began)
            show(
                f"{games:,} games",
                f"{_waits(crowd)}; {crowd.moves / crowd.taps:.0%} up to date; "
                f"{bot.peak_megabytes:.0f} MB; CPU {busy:.0%}, the stand-in's {own:.0%}",
            )
            if percentile(crowd.waits, 0.99) > 1 or len(crowd.waits) < crowd.taps:
                break
            held = games
    show("it holds", f"{held:,} games" if held else f"fewer than {STEP:,} games")
    return []


async def _steady_play(crowd, bot, rounds):
    """Returns the share of a core that the bot took."""
    crowd.add_latency(LATENCY)
    crowd.start_counting()
    cpu, began = bot.cpu, time.monotonic()
    await crowd.tap_steadily(every=EVERY, rounds=rounds)
    return (bot.cpu - cpu) / (time.monotonic() - began)


async def _rush(crowd):
    """Three taps for each that is answered, whatever the machine. Returns answers a second."""
    crowd.start_counting()
    parties = islice(cycle(crowd.parties.values()), MOST_TAPS_IN_A_RUSH)
    end = time.monotonic() + RUSH_SECONDS
    while time.monotonic() < end:
        for party in islice(parties, 300 + 3 * len(crowd.waits) - crowd.taps):
            crowd.tap(party)
        await asyncio.sleep(0.01)
    return len(crowd.waits) / RUSH_SECONDS


def _all_answered(crowd):
    answered = len(crowd.waits)
    return judge("taps answered", f"{answered:,} of {crowd.taps:,}", "all", answered == crowd.taps)


def _waits(crowd):
    p50, p99, worst = (percentile(crowd.waits, share) for share in (0.5, 0.99, 1))
    return f"p50 {p50:.2f} s, p99 {p99:.2f} s, worst {worst:.2f} s"
