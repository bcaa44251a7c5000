import argparse
import asyncio
import os
import platform
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.bench import age, cpu, daily, evening, gamble, hints, load, rest, strategy

BENCHMARKS = {
    "board": evening.board,
    "gamble": gamble.gamble,
    "minutes": evening.minutes,
    "stars": daily.stars,
    "scoreboard": daily.scoreboard,
    "cpu": cpu.against_bare_bots,
    "thousand": load.thousand_games,
    "held": load.held_edits,
    "hints": hints.hints,
    "overload": load.overload,
    "capacity": load.capacity,
    "age": age.large_database,
    "start": rest.start,
    "idle": rest.idle,
    "disk": rest.disk,
}
NAMES = [*BENCHMARKS, "strategy"]


def main():
    parser = argparse.ArgumentParser("python -m tests.bench", description="Measure the bot.")
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(NAMES)}; all by default")
    names = parser.parse_args().names or NAMES
    if unknown := set(names) - set(NAMES):
        parser.error(f"there is no benchmark named {', '.join(sorted(unknown))}")
    if sys.platform != "linux":
        parser.error("the benchmarks read /proc, so they need Linux")
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    )
    missed = [name for name in NAMES if name in names and not is_met(name)]
    print(f"\nMISSED in: {', '.join(missed)}" if missed else "\nEvery target is met")
    return 1 if missed else 0


def is_met(name):
    if name == "strategy":
        # As in the bot's worker: the arrays are too small for more threads to help.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        return strategy.main()
    # Not in /tmp, which is often held in memory, where a commit would cost nothing.
    with tempfile.TemporaryDirectory(prefix="pizza-bench-", dir="/var/tmp") as folder:
        return all(asyncio.run(BENCHMARKS[name](Path(folder))))


sys.exit(main())
