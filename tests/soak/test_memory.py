"""The real command, in a process of its own, while thousands of chats come and go."""

import asyncio
import random
import sys
from statistics import median

import pytest

from tests.bench.rig import Crowd, serving

TAPS = 200_000
CHATS_AT_ONCE = 50
READINGS = 20
# Less than a leak of 20 bytes a tap, or of 1 kB a chat, would add.
MOST_GROWTH_MB = 2


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
async def test_memory_stays_flat_while_chats_come_and_go(tmp_path, report):
    chance, megabytes, chats = random.Random(1), [], 0

    async def one_chat_after_another(until):
        nonlocal chats
        while crowd.taps < until:
            party = await crowd.arrive(seats=chance.randint(2, 4))
            await crowd.play(party, taps=chance.randint(0, 100))
            if chance.random() < 0.3:
                await party.ask(chance.choice(["/top", "/stats", "/rules"]))
            if chance.random() < 0.5:  # the others just fall silent
                party.chat.remove_bot()
            del crowd.parties[party.chat.id]
            chats += 1

    async with Crowd() as crowd, serving(crowd, tmp_path) as bot:
        for reading in range(1, READINGS + 1):
            until = TAPS * reading // READINGS
            await asyncio.gather(*(one_chat_after_another(until) for _ in range(CHATS_AT_ONCE)))
            megabytes.append(bot.megabytes)

    # In the first quarter the caches fill, SQLite's among them.
    early, late = median(megabytes[5:8]), median(megabytes[-3:])
    report({"taps": crowd.taps, "chats": chats, "MB": " ".join(f"{mb:.1f}" for mb in megabytes)})
    assert len(crowd.waits) == crowd.taps
    assert late - early < MOST_GROWTH_MB
