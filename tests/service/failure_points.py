"""One scripted game, played again and again with its n-th call or write failing."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import repeat
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.service.faults import AFTER, BEFORE, failing_calls, failing_commits
from tests.stage import Stage, plain_move

CALL, WRITE = "call", "write"
# Anna takes two pizzas after some changes of mind, and Boris goes bust. Then the seed rolls for the
# computer, and everybody plays plainly to the end.
DICE = "MMMMCSTP CCCSTP MMMMCCCT MMMMMMM"
SCRIPT = [
    ("Anna", "/newgame"),
    ("Boris", "🙋"),
    ("Anna", "🤖 ⚙️ −5 −5 −5 −5 −5 +1 +1 +1 ▶️"),
    ("Anna", "✏️ 🍕 Undo 🍕 🧀 🌭 🌭 Roll ✋"),
    ("Boris", "/board 🍕"),
]
_RECOVERY_SECONDS = 5


@dataclass
class Fault:
    """Strikes the n-th call or write. With n = 0 it only counts them."""

    kind: str = CALL
    n: int = 0
    moment: str | None = None
    seen: Counter = field(default_factory=Counter)
    struck: str | None = None

    def on(self, kind, name):
        self.seen[kind] += 1
        if (kind, self.seen[kind]) != (self.kind, self.n):
            return None
        self.struck = name
        return self.moment

    @property
    def may_leave_a_copy(self):
        """Of a message that was sent, though that was never heard or never saved."""
        lost_on_the_way = (self.struck or "").startswith("send") and self.moment == AFTER
        return lost_on_the_way or (self.struck, self.moment) == ("commit", BEFORE)


@dataclass
class Run:
    boards: list  # the newest one after each step
    transcript: list
    record: object


async def play(fault):
    with TemporaryDirectory() as folder, failing_commits(lambda: fault.on(WRITE, "commit")):
        stage = Stage(Path(folder))
        stage.seeds = repeat(next(stage.seeds))
        stage.script(DICE)
        stage.telegram.hook = failing_calls(lambda call: fault.on(CALL, call.method))
        async with stage:
            group = stage.group()
            people = {name: group.person(name) for name in ("Anna", "Boris")}
            await stage.wait(_RECOVERY_SECONDS)
            boards = [
                await _step(group, people[name], what)
                for name, line in SCRIPT
                for what in line.split()
            ]
            while not group.is_over:
                boards.append(await _step(group, group.mover, plain_move(group.board).text))
                assert boards[-1] != boards[-2], fault
            assert stage.query("SELECT role, wanted - shown FROM messages") == [("table", 0)]
            (record,) = stage.records()
            transcript = [_picture(each) for each in group.said]
            return Run(boards, transcript, record)


async def check(fault, faultless):
    run = await play(fault)
    assert run.record == faultless.record, fault
    assert run.boards == faultless.boards, fault
    spare = len(run.transcript) - len(faultless.transcript)
    assert spare <= fault.may_leave_a_copy, fault
    remaining = iter(run.transcript)
    assert all(message in remaining for message in faultless.transcript), fault


async def _step(group, person, what):
    """Nobody has to try anything twice."""
    await (person.says(what) if what.startswith("/") else person.taps(what))
    await group.stage.wait(_RECOVERY_SECONDS)
    assert person.last_tap is None or person.last_tap.answer, "every tap is answered"
    return _newest(group)


def _newest(group):
    return next((_picture(each) for each in reversed(group.said) if each.rows), None)


def _picture(message):
    """Without the game's id, which goes by the time and so changes with any delay."""
    return message.text, re.sub(r":\d{10,}", ":", repr(message.rows))
