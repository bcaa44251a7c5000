"""The main file soon holds everything, and no file keeps what was erased."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest

from storage import blocked, upkeep
from storage.files import open_to_change, open_to_read
from tests.scenes.test_guests import seat_guest

DAY = 24 * 3600
# Closing a file in this process would release the bot's locks on it, so another process reads it.
_CAT = "import sys; [sys.stdout.buffer.write(open(name, 'rb').read()) for name in sys.argv[1:]]"


def read(*files):
    return subprocess.check_output([sys.executable, "-c", _CAT, *files])


def on_disk(stage):
    return read(*stage.database.parent.glob("games.db*"))


def in_a_copy_of_the_main_file(stage, sql):
    copy = stage.database.with_name("copy.db")
    copy.write_bytes(read(stage.database))
    with closing(sqlite3.connect(copy)) as db:
        return db.execute(sql).fetchall()


@contextmanager
def reader(stage):
    with closing(open_to_read(stage.database)) as db:
        db.execute("BEGIN")
        db.execute("SELECT * FROM players").fetchall()
        yield


def failing(step):
    return patch.object(upkeep, step, side_effect=sqlite3.OperationalError("the disk is full"))


def no_room_for_a_checkpoint(_stage):
    return failing("checkpoint")


def leave_a_stale_copy(stage, text):
    """As SQLite may when it moves rows between pages."""
    with closing(sqlite3.connect(stage.database)) as db:
        db.executescript(
            f"PRAGMA secure_delete = OFF; CREATE TABLE stale AS SELECT '{text}'; DROP TABLE stale"
        )


async def be_forgotten(person):
    await person.says("/forgetme")
    assert await person.taps("Yes") == "Done. I have forgotten you."


@pytest.fixture
async def zoe(group, boris):
    zoe = group.person("Zenobia")
    await group.start_game(zoe, boris)
    return zoe


async def test_ten_seconds_after_a_move_the_main_file_alone_has_it(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    await stage.wait(DAY)
    await anna.taps("✋")
    await stage.wait(10)
    assert in_a_copy_of_the_main_file(stage, "SELECT * FROM games") == stage.query(
        "SELECT * FROM games"
    )


async def test_a_block_from_the_command_line_reaches_the_main_file_too(stage):
    await stage.wait(60)
    with closing(open_to_change(stage.database)) as db:
        blocked.add(db, 7)
    async with asyncio.timeout(60):  # the bot looks for other programs' changes in real time
        while stage.clock.next_waking > stage.clock.tick() + 10:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    await stage.wait(10)
    assert in_a_copy_of_the_main_file(stage, "SELECT * FROM blocked") == [(7,)]


@pytest.mark.may_log("could not be tidied")
@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("obstacle", [reader, no_room_for_a_checkpoint])
async def test_an_erased_name_leaves_the_files_once_the_obstacle_is_gone(
    stage, zoe, obstacle, restart
):
    # A second connection keeps SQLite from tidying the files itself when the bot closes them.
    with closing(open_to_read(stage.database)):
        with obstacle(stage):
            await be_forgotten(zoe)
            await stage.wait(100)
            assert b"Zenobia" in on_disk(stage)
            if restart:
                await stage.kill()
                await stage.start()
        await stage.wait(10)
        assert b"Zenobia" not in on_disk(stage)


async def test_a_guest_who_is_forgotten_leaves_the_files_at_once(stage, anna):
    await anna.says("/newgame")
    await seat_guest(anna, "Xanthippe")
    assert b"Xanthippe" in on_disk(stage)
    await anna.says("/guests")
    assert await anna.taps("Forget") == "The guest is forgotten."
    assert b"Xanthippe" not in on_disk(stage)


async def test_a_vacuum_waits_for_a_quiet_moment_and_outlasts_a_restart(stage, zoe, anna):
    await be_forgotten(zoe)
    await stage.restart()
    for _ in range(4):
        await stage.wait(20)
        await anna.says("/help")
    leave_a_stale_copy(stage, "Zenobia")
    await stage.wait(20)
    assert b"Zenobia" in on_disk(stage)
    await stage.wait(25)
    assert b"Zenobia" not in on_disk(stage)


async def test_a_vacuum_runs_only_after_an_erasure_and_at_most_once_a_day(stage, zoe, boris):
    with patch.object(upkeep, "vacuum", wraps=upkeep.vacuum) as vacuum:
        await stage.wait(100)
        assert vacuum.call_count == 0
        await be_forgotten(zoe)
        await stage.wait(100)
        await be_forgotten(boris)
        await stage.restart()
        await stage.wait(DAY - 100)
        assert vacuum.call_count == 1
        await stage.wait(3 * DAY)
        assert vacuum.call_count == 2


async def test_a_bot_that_is_never_quiet_does_not_wait_for_ever(stage, zoe, anna, monkeypatch):
    monkeypatch.setattr(upkeep, "DAY", 50)
    await be_forgotten(zoe)
    with patch.object(upkeep, "vacuum", wraps=upkeep.vacuum) as vacuum:
        for _ in range(4):
            await stage.wait(20)
            await anna.says("/help")
    assert vacuum.call_count == 1


async def test_a_failed_vacuum_leaves_the_bot_up_and_is_tried_the_next_day(
    stage, zoe, anna, caplog
):
    await be_forgotten(zoe)
    with failing("vacuum") as vacuum:
        await stage.wait(DAY - 100)
    assert vacuum.call_count == 1
    assert caplog.text.count("could not be tidied") == 1
    assert "Serving again" not in caplog.text
    assert await anna.says("/help")
    leave_a_stale_copy(stage, "Zenobia")
    await stage.wait(300)
    assert b"Zenobia" not in on_disk(stage)
