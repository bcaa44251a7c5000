"""What the bot costs when nobody plays: its start, its idling, and its games on disk."""

import asyncio
import time
from statistics import median

from tests.bench.rig import Crowd, serving
from tests.bench.rig.process import DATABASE
from tests.bench.strategy.report import heading, judge

LAUNCHES = 7
IDLE_SECONDS = 60
GAMES = 20
MOST_TAPS_IN_A_GAME = 5_000


async def start(folder):
    heading(f"From launch to the first poll, median of {LAUNCHES}")
    async with Crowd() as crowd:
        # The first launch makes the database, and perhaps compiles the sources.
        launches = [await launch(crowd, folder) for _ in range(1 + LAUNCHES)][1:]
    seconds = median(bot.start_seconds for bot in launches)
    figure = f"{seconds:.2f} s, of which CPU {median(bot.start_cpu for bot in launches):.2f} s"
    return [judge("start", figure, "under 1 s", seconds < 1)]


async def launch(crowd, folder):
    async with serving(crowd, folder) as bot:
        return bot


async def idle(folder):
    heading(f"Idle for {IDLE_SECONDS} s, with 100 games waiting for a move")
    async with Crowd() as crowd, serving(crowd, folder) as bot:
        await crowd.grow_to(100)
        await asyncio.sleep(10)  # a first start still has its menus to set, and to note
        cpu, written, began = bot.cpu, bot.bytes_written, time.monotonic()
        files = _files(folder)
        await asyncio.sleep(IDLE_SECONDS)
        share = (bot.cpu - cpu) / (time.monotonic() - began)
        written, touched = bot.bytes_written - written, len(_files(folder) - files)
    figure = f"{written} bytes, {touched} files changed"
    return [
        judge("CPU", f"{share:.4%} of a core", "under 0.3%", share < 0.003),
        judge("writes to disk", figure, "none", not written and not touched),
    ]


async def disk(folder):
    heading(f"A finished default game on disk: the file's growth over {GAMES} games")
    return [await _size_of_a_game(folder / str(seats), seats) for seats in (2, 4)]


async def _size_of_a_game(folder, seats):
    async with Crowd() as crowd:
        await launch(crowd, folder)
        empty = (folder / DATABASE).stat().st_size
        async with serving(crowd, folder):
            await crowd.grow_to(GAMES, seats)
            await crowd.race(taps=MOST_TAPS_IN_A_GAME, games=1)
    finished = sum(party.games_finished for party in crowd.parties.values())
    size = ((folder / DATABASE).stat().st_size - empty) / finished / 1e3
    figure = f"{size:.1f} kB, {crowd.taps / finished:.0f} taps"
    return judge(f"{seats} players", figure, "under 20 kB", size < 20)


def _files(folder):
    return {(path, path.stat().st_mtime_ns, path.stat().st_size) for path in folder.iterdir()}
