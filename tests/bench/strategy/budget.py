"""The CPU time and memory of the real worker process, as Linux's /proc gives them."""

import asyncio
import statistics
from collections.abc import Awaitable, Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

from bot.running.clock import Clock
from bot.solver import Solver, Supervisor
from bot.solver.solver import MOST_REVIEWS
from rules import Game, Turn
from rules.game import MAX_PLAYERS, MAX_TOKENS, MIN_TOKENS
from rules.table.seats import Level
from rules.turn import DICE_COUNT, VARIANTS
from tests.bench.strategy.report import RULE_NAMES, heading, judge, show
from tests.rules.strategy.play import careless, computer, play, roll_of

COLD_STARTS = 5


def run() -> Iterator[bool]:
    if not Path("/proc/self/schedstat").exists():
        yield judge("the worker's CPU time and memory", "not measured", "needs Linux", met=False)
        return
    yield from asyncio.run(_measure())


async def _measure() -> list[bool]:
    solver = Solver(Supervisor(Clock()))
    try:
        verdicts = []
        for equal_turns, rule in RULE_NAMES.items():
            heading(f"The worker's CPU time, {rule}")
            two, eight = (Game.new(seats, equal_turns=equal_turns) for seats in (2, MAX_PLAYERS))
            verdicts += [
                await _cold_start(two, target_s=2),
                await _cold_start(replace(two, tokens_left=MAX_TOKENS), target_s=4),
                await _hints(solver, two, games=20, target_ms=20),
                await _hints(solver, eight, games=3, target_ms=200),
                await _reviews(solver, equal_turns),
            ]
        heading("The worker's memory")
        return [*verdicts, await _memory(solver)]
    finally:
        await solver.close()


async def _cold_start(new: Game, target_s: int) -> bool:
    """The least of a few tries, since a busy neighbouring core can double a CPU time."""
    tries = []
    for _ in range(COLD_STARTS):
        solver = Solver(Supervisor(Clock()))
        try:
            tries.append(await _cost(solver, solver.advise(_first_roll(new))))
        finally:
            await solver.close()
    figure = f"least {min(tries):.2f} s, most {max(tries):.2f} s"
    what = f"a cold first hint, 2 seats and {new.tokens_left} tokens"
    return judge(what, figure, f"at most {target_s} s", min(tries) <= target_s)


async def _hints(solver: Solver, new: Game, games: int, target_ms: int) -> bool:
    asked: list[Game] = []

    def player(game: Game):
        asked.append(game)
        return computer(Level.STEADY)(game)

    for seed in range(games):
        play(new, [player] * MAX_PLAYERS, seed)
    await solver.advise(_first_roll(Game.new(2, equal_turns=new.equal_turns)))
    costs = [1000 * await _cost(solver, solver.advise(game)) for game in asked]
    return judge(
        f"{len(costs)} warm hints, {len(new.scores)} seats and {new.tokens_left} tokens",
        f"mean {statistics.mean(costs):.1f} ms, worst {max(costs):.1f} ms",
        f"at most {target_ms} ms",
        max(costs) <= target_ms,
    )


async def _reviews(solver: Solver, equal_turns: bool) -> bool:
    costs = []
    for seats, player in (2, computer(Level.STEADY)), (8, computer(Level.MASTER)), (8, careless(1)):
        record = play(Game.new(seats, equal_turns=equal_turns), [player] * seats, seed=seats + 100)
        costs.append(await _cost(solver, solver.review(record, chat_key=1)))
        show(f"review, {seats} seats and {len(record.turns)} turns", f"{costs[-1]:.2f} s")
    review = await solver.review(record, chat_key=1)
    show("its chart", f"{await _cost(solver, solver.chart(review)):.2f} s")
    return judge("slowest review", f"{max(costs):.2f} s", "at most 5 s", max(costs) <= 5)


async def _memory(solver: Solver) -> bool:
    """Make every table, and fill the other caches with the largest things that they keep."""
    pools = MAX_TOKENS, MAX_TOKENS - 1
    for seats, tokens, equal_turns, max_salt in product((2, 3, 4), pools, RULE_NAMES, VARIANTS):
        await solver.advise(
            _first_roll(Game.new(seats, tokens=tokens, max_salt=max_salt, equal_turns=equal_turns))
        )
    others = [_first_roll(Game.new(4, tokens=tokens)) for tokens in range(MIN_TOKENS, MAX_TOKENS)]
    costs = [1000 * await _cost(solver, solver.advise(game)) for game in others]
    show("first hint of 4 seats with each other pool", f"worst {max(costs):.1f} ms")
    for seats, leads in (2, range(17, 25)), (4, (10, 11)):
        for lead, max_salt, spare in product(leads, VARIANTS, range(2)):
            scores, left = (0,) * seats + (lead,), MAX_TOKENS - lead - spare
            await solver.advise(
                _first_roll(Game(scores, left, Turn(max_salt), 0, frozenset({seats})))
            )
    for scores in product(range(4), repeat=4):
        await solver.advise(_first_roll(Game(scores, MAX_TOKENS - sum(scores), Turn())))
    record = play(Game.new(MAX_PLAYERS), [careless(2)] * MAX_PLAYERS, seed=101)
    for chat_id in range(MOST_REVIEWS):
        review = await solver.review(replace(record, chat_id=chat_id), chat_key=1)
    await solver.chart(review)
    status = Path(f"/proc/{solver.supervisor.pid}/status").read_text()
    megabytes = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    return judge("peak memory, caches full", f"{megabytes:.0f} MB", "under 100 MB", megabytes < 100)


def _first_roll(game: Game) -> Game:
    return game.roll(roll_of(Random(0), DICE_COUNT))


async def _cost(solver: Solver, call: Awaitable[object]) -> float:
    before = _cpu_seconds(solver)
    await call
    # The kernel brings a thread's total up to date when it goes to sleep.
    await asyncio.sleep(0.001)
    return _cpu_seconds(solver) - before


def _cpu_seconds(solver: Solver) -> float:
    threads = Path(f"/proc/{solver.supervisor.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
