"""A database that has grown for years, against one a tenth of its size."""

import asyncio
import time
from statistics import median

from tests.bench import cpu, rest
from tests.bench.rig import Crowd, archive, launched, serving
from tests.bench.rig.process import DATABASE
from tests.bench.strategy.report import heading, judge, show

FINISHED = 100_000
IDLE = 10_000
QUESTIONS = 20
EXPORT_SECONDS = 45


async def large_database(folder):
    heading(f"{FINISHED:,} finished games in one chat and {IDLE:,} idle ones, against a tenth")
    async with Crowd() as old, Crowd() as young:
        both = [(old, folder / "large"), (young, folder / "tenth")]
        await _fill(*both[0], share=1)
        await _fill(*both[1], share=0.1)
        launches = [[await rest.launch(*each) for each in both] for _ in range(rest.LAUNCHES)]
        starts = [[bot.start_seconds for bot in bots] for bots in zip(*launches, strict=True)]
        async with serving(*both[0]) as large, serving(*both[1]) as tenth:
            taps = await cpu.costs_in_turn([(old, large), (young, tenth)])
            verdicts = [
                _compare("CPU a tap", *taps),
                _compare("from launch to the first poll", *starts),
                await _question(old, "/top"),
                await _question(old, "/stats"),
            ]
    return [*verdicts, await _status(folder / "large"), await _export(folder / "large")]


async def _status(folder):
    async with launched(("-m", "bot", "status"), folder) as status:
        assert await status.child.wait() == 0
        seconds = time.monotonic() - status.launched_at
    return judge("the status command", f"{seconds:.2f} s", "under 1 s", seconds < 1)


async def _fill(crowd, folder, share):
    async with serving(crowd, folder):
        await crowd.grow_to(cpu.CHATS)
        await crowd.race(taps=rest.MOST_TAPS_IN_A_GAME, games=1)
        await crowd.race(taps=20)  # into a rematch, to be left idle
    path, home = folder / DATABASE, next(iter(crowd.parties))
    archive.multiply(path, home=home, finished=int(FINISHED * share), idle=int(IDLE * share))
    show(f"the {folder.name} one", f"{path.stat().st_size / 1e6:,.0f} MB")


def _compare(what, large, tenth):
    ratio = cpu.ratio(large, tenth)
    figure = f"{median(large) * 1e3:.2f} ms against {median(tenth) * 1e3:.2f}: {ratio:.2f}"
    return judge(what, figure, "at most 1.2", ratio <= 1.2)


async def _question(crowd, command):
    party, waits = next(iter(crowd.parties.values())), []
    for _ in range(QUESTIONS):
        began = time.monotonic()
        reply = await party.ask(command)
        waits.append(time.monotonic() - began)
        assert party.people[0].name in reply.text, reply.text
        await crowd.settle()
    figure = f"{median(waits) * 1e3:.1f} ms, worst of {QUESTIONS} {max(waits) * 1e3:.1f} ms"
    return judge(f"{command}, from command to reply", figure, "under 50 ms", max(waits) < 0.05)


async def _export(folder):
    """Its peak memory after a thousand games, and after all that it prints in the time given."""
    peaks = {}
    async with launched(("-m", "bot", "export"), folder, asyncio.subprocess.PIPE) as export:
        # The last thousand stay unread, so that the process is still there to be looked at.
        for games in range(1, FINISHED - 1000 + 1):
            line = await asyncio.wait_for(export.child.stdout.readline(), EXPORT_SECONDS)
            assert line, "the export ended early"
            if games % 1000 == 0:
                peaks[games] = export.peak_megabytes
                if (seconds := time.monotonic() - export.launched_at) > EXPORT_SECONDS:
                    break
    first, last = peaks[1000], peaks[games]
    show("export", f"{games / seconds:,.0f} games a second")
    figure = f"{first:.1f} MB, {last:.1f} MB after {games:,}"
    return judge(
        "its memory after 1,000 games", figure, "at most a tenth more", last <= 1.1 * first
    )
