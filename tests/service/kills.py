"""The real process is killed outright, again and again, while many groups play."""

import asyncio
from contextlib import closing
from random import Random

from bot.demo.standin import StandIn
from rules import replay
from storage import records
from storage.files import open_to_read
from tests.bot.cli.program import Program
from tests.service.crowd import Party, running


async def play_through_kills(folder, *, kills, groups, seed):
    """Returns what was counted."""
    random = Random(seed)
    async with StandIn(calls_per_minute=0, log_calls=False) as telegram:
        program = Program(folder, telegram.url)
        parties = [Party(telegram, Random(random.random())) for _ in range(groups)]
        for party in parties:
            party.wants_more = True
            party.begin()
        for _ in range(kills):
            async with running(program, telegram) as process:
                await _a_random_moment(telegram, random, most_calls=12 * groups)
                assert process.returncode is None
                process.kill()
        telegram.hook = None
        for party in parties:
            party.wants_more = False
        async with running(program, telegram):
            for party in parties:
                await party.finished.wait()
    with closing(open_to_read(folder / "pizza-marathon.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        finished = list(records.finished(db))
    assert all(replay(record).scores == record.scores for record in finished)
    for party in parties:
        party.check(finished)
    taps = [tap for party in parties for tap in party.taps]
    return {
        "kills": kills,
        "games": len(finished),
        "taps": len(taps),
        "redelivered": sum(bool(t.answer) and t.answer.text == "Already done" for t in taps),
        "unanswered": sum(tap.answer is None for tap in taps),
    }


async def _a_random_moment(telegram, random, most_calls):
    """Some calls into the bot's life, its start-up included, and a few milliseconds on."""
    left, reached = random.randint(1, most_calls), asyncio.Event()

    async def count(call, take_effect):
        nonlocal left
        left -= 1
        if left <= 0:
            reached.set()

    telegram.hook = count
    await reached.wait()
    await asyncio.sleep(random.uniform(0, 0.01))
