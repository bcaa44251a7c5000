"""CPU a tap, beside a bare bot and the floor."""

from contextlib import AsyncExitStack, closing
from statistics import median

from storage.files import open_to_read
from tests.bench.rig import BARE, BOT, FLOOR, Crowd, serving
from tests.bench.rig.process import DATABASE
from tests.bench.strategy.report import heading, judge, show

CHATS = 10
ROUNDS = 7
TAPS = 60  # in each chat and round


async def against_bare_bots(folder):
    heading(f"CPU a tap: {CHATS} chats, pacing off, medians of {ROUNDS} rounds in turn")
    async with AsyncExitStack() as stack:
        rivals = []
        for name, program, seats in (("bot", BOT, 2), ("bare", BARE, 1), ("floor", FLOOR, 1)):
            crowd = await stack.enter_async_context(Crowd())
            process = await stack.enter_async_context(serving(crowd, folder / name, program))
            await crowd.grow_to(CHATS, seats)
            rivals.append((crowd, process))
        ours, bare, floor = await costs_in_turn(rivals)
    turns = _turns(folder / "bot")
    taps = sum(party.board_taps for party in rivals[0][0].parties.values())
    show("python-telegram-bot as it comes", _milliseconds(bare))
    show("aiohttp alone", f"{_milliseconds(floor)}, {ratio(floor, bare):.2f} of the bare bot's")
    show("this bot, in real games", _milliseconds(ours))
    share = ratio(ours, bare)
    a_turn = share * taps / turns
    return [
        judge("a tap, against the bare bot's", f"{share:.2f}", "at most 0.75", share <= 0.75),
        judge(
            f"a turn of {taps / turns:.1f} taps, in the bare bot's taps",
            *(f"{a_turn:.2f}", "at most 3.1", a_turn <= 3.1),
        ),
    ]


def _turns(folder):
    with closing(open_to_read(folder / DATABASE)) as db:
        return db.execute("SELECT count(DISTINCT game_id || ':' || turn) FROM events").fetchone()[0]


async def costs_in_turn(rivals):
    """Each one's CPU seconds a tap, round by round. A first round only warms them up."""
    rounds = [[await _cost(*rival) for rival in rivals] for _ in range(1 + ROUNDS)]
    return list(zip(*rounds[1:], strict=True))


def ratio(costs, others):
    """Taken within each round, since a shared machine's speed drifts."""
    return median(cost / other for cost, other in zip(costs, others, strict=True))


async def _cost(crowd, process):
    crowd.start_counting()
    before = process.cpu
    await crowd.race(taps=TAPS)
    return (process.cpu - before) / crowd.taps


def _milliseconds(costs):
    return f"{median(costs) * 1e3:.2f} ms ({min(costs) * 1e3:.2f} to {max(costs) * 1e3:.2f})"
