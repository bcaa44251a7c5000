"""A chat that has gone leaves nothing behind in memory. The long form is in tests/soak."""

import asyncio
import gc
import random
import sys
from types import ModuleType
from weakref import ReferenceType

from storage.saved import recent
from tests.stage import Stage, plain_move

OURS = ("bot", "rules", "storage")
CHATS = 40


def holdings(app):
    """How many references the bot holds, starting from its tasks and its modules' variables."""
    recent.tables.clear()  # it may fill up, and its limit has a test of its own
    modules = [module for name, module in sys.modules.items() if name.split(".")[0] in OURS]
    ours = {id(vars(module)) for module in modules}
    seen = {id(vars(module)) for module in sys.modules.values() if module} - ours
    ahead = [app, *filter(is_ours, asyncio.all_tasks())]
    ahead += map(vars, modules)
    count = 0
    while ahead:
        each = ahead.pop()
        if id(each) not in seen and not is_out_of_bounds(each):
            seen.add(id(each))
            held = gc.get_referents(each)
            # SQLite lists its dead cursors weakly, and sweeps them every 200.
            count += sum(not isinstance(one, ReferenceType) for one in held)
            ahead += held
    return count


def is_ours(task):
    return task.get_coro().cr_frame.f_globals["__name__"].split(".")[0] in OURS


def is_out_of_bounds(thing):
    kind = type(thing)
    if hasattr(kind, "cache_info"):  # a cache with a limit may fill up
        return thing.cache_info().maxsize is not None
    return issubclass(kind, ModuleType | type | asyncio.AbstractEventLoop | Stage) or (
        str(kind.__module__).startswith(("aiohttp", "bot.demo.standin", "logging", "tests"))
    )


async def come_and_go(stage, chance):
    for _ in range(CHATS):
        group = stage.group()
        host = group.person("Anna", language=chance.choice(["en", "ru"]))
        await group.start_game(host, group.person("Boris"))
        await group.mover.presses(plain_move(group.board))
        if chance.random() < 0.3:
            await host.says("/top")
        if chance.random() < 0.5:  # the others just fall silent
            group.chat.remove_bot()
    await stage.settle()


async def test_chats_that_come_and_go_leave_nothing_behind(stage):
    chance = random.Random(1)
    await come_and_go(stage, chance)
    before = holdings(stage.app)
    await come_and_go(stage, chance)
    assert holdings(stage.app) - before < CHATS
