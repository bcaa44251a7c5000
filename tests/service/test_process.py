"""The real command, in a process of its own."""

import asyncio
import json
import re
import signal
import sys
from contextlib import closing
from random import Random

import pytest

from bot.running.version import version
from rules import Record, replay
from storage.files import open_to_read
from tests.bot.cli.program import until
from tests.service.crowd import Party, running
from tests.service.faults import AFTER, BEFORE, failing_calls
from tests.stage import Place, signed

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="These send POSIX signals")
LOG_LINE = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d (DEBUG|INFO|WARNING|ERROR) \S.*")


async def output_of(process):
    return b"".join(await process.communicate()).decode()


async def test_a_dozen_groups_play_at_once_and_their_exported_records_replay(program, telegram):
    parties = [Party(telegram, Random(seed)) for seed in range(12)]
    async with running(program, telegram):
        for party in parties:
            party.begin()
        for party in parties:
            await party.finished.wait()
        status, out, err = await program.run("export")
    assert (status, err) == (0, "")
    records = [Record.from_json(json.loads(line)) for line in out.splitlines()]
    assert [replay(record).scores for record in records] == [record.scores for record in records]
    for party in parties:
        party.check(records)


async def test_even_at_debug_the_log_is_a_line_an_event_with_no_name_text_or_token(
    program, telegram
):
    party = Party(telegram, Random(1), names=("Xenia", "Xavier"), title="Xanadu")
    mishaps = {"sendMessage": iter([AFTER]), "getUpdates": iter([BEFORE])}
    telegram.hook = failing_calls(lambda call: next(mishaps.get(call.method, iter(())), None))
    telegram.push({"message": {"text": "Xylophone", "from": party.host.to_json()}})
    telegram.private(party.host).say(party.host, "Xylophone")
    party.chat.say(party.host, "/newgame Xylophone")
    async with running(program, telegram, LOG_LEVEL="DEBUG") as process:
        await party.finished.wait()
        process.terminate()
        log = await output_of(process)
    assert all(map(LOG_LINE.fullmatch, log.splitlines())), log
    for event in (
        f"Running as @{telegram.username}, version {version()}",
        f"https://t.me/{telegram.username}?startgroup",
        f"Database: {program.folder / 'pizza-marathon.db'}",
        "Cannot reach Telegram",
        "cannot be read",
        f": lobby opened in chat {party.chat.id}",
        "will try again",
        f"Game {party.games[0]}: finished",
        "Stopped",
    ):
        assert event in log
    for secret in ("Xenia", "Xavier", "Xanadu", "Xylophone", *telegram.token.split(":")[1:]):
        assert secret not in log


async def test_a_second_copy_is_refused_and_a_revoked_token_ends_the_first(program, telegram):
    async with running(program, telegram) as first:
        await until(lambda: telegram.quiet)
        calls = len(telegram.calls)
        status, out, err = await program.run("run", TELEGRAM_BOT_TOKEN=telegram.token)
        assert (status, out, len(err.splitlines())) == (1, "", 1)
        assert "Another copy of the bot is already running" in err
        assert {call.method for call in telegram.calls[calls:]}.isdisjoint({"getMe", "getUpdates"})

        telegram.revoke_token()
        log = await output_of(first)
    assert first.returncode == 1
    assert "Telegram refuses the token" in log.splitlines()[-1]
    assert telegram.token not in log
    assert "Traceback" not in log


@pytest.mark.parametrize(("name", "hung"), [("SIGTERM", "sendMessage"), ("SIGINT", "getMe")])
async def test_a_signal_ends_it_cleanly_though_telegram_never_replies(
    program, telegram, name, hung
):
    reached = asyncio.Event()

    async def hang(call, take_effect):
        if call.method == hung:
            reached.set()
            await asyncio.Event().wait()

    telegram.hook = hang
    Party(telegram, Random(1)).begin()
    async with running(program, telegram) as process:
        await reached.wait()
        process.send_signal(getattr(signal, name))
        log = await output_of(process)
    assert process.returncode == 0
    # Had it waited for the call, it would have logged its timing out.
    assert {line.split()[2] for line in log.splitlines()} == {"INFO"}
    assert not list(program.folder.glob("*-wal"))


@pytest.mark.skipif(sys.platform != "linux", reason="It limits another process's files")
async def test_a_full_disk_holds_a_move_back_until_there_is_room(program, telegram):
    import resource

    group, anna, boris = Place(None, telegram.group("Family")), *map(telegram.person, "AB")

    def is_noted():
        with closing(open_to_read(program.folder / "pizza-marathon.db")) as db:
            return db.execute("SELECT max(shown) FROM messages").fetchone()[0]

    group.chat.say(anna, "/newgame")
    async with running(program, telegram) as process:
        await until(lambda: group.said and is_noted())
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        tap = group.chat.tap(boris, group.board, signed(group.board, "🙋").data)
        async for line in process.stderr:
            if b"cannot be written" in line:
                break
        assert tap.answer is None
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
        await until(lambda: "B" in group.board.text.split())
    assert len(group.said) == 1
