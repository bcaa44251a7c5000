import asyncio
import sqlite3
from functools import partial

import pytest

from rules.table.state import Table
from storage import chats, games, receipts, status
from storage.database import opened
from storage.files import Unusable
from storage.trouble import Unwritable


@pytest.fixture
async def database(tmp_path):
    async with opened(tmp_path / "games.db") as database:
        yield database


def add_chat(telegram_id):
    return partial(chats.add, telegram_id=telegram_id, language=None)


def open_table(db, chat):
    return games.add(db, chat, Table(), b"seed", 0.0)


async def chat_ids(database):
    rows = await database.read(lambda db: db.execute("SELECT telegram_id FROM chats").fetchall())
    return sorted(telegram_id for (telegram_id,) in rows)


async def test_the_schema_allows_one_live_game_a_chat(database):
    family, work = await database.write(add_chat(1)), await database.write(add_chat(2))
    first = await database.write(partial(open_table, chat=family))
    await database.write(partial(open_table, chat=work))
    with pytest.raises(sqlite3.IntegrityError):
        await database.write(partial(open_table, chat=family))
    await database.write(partial(games.set_aside, game_id=first))
    await database.write(partial(open_table, chat=family))


async def test_writes_that_wait_together_share_one_commit(database):
    statements = []
    await database.set_trace_callback(statements.append)
    await asyncio.gather(*(database.write(add_chat(n)) for n in range(5)))
    assert statements.count("COMMIT") == 1


async def test_a_failing_job_leaves_no_trace_and_fails_none_that_share_its_commit(database):
    def fail_halfway(db):
        chats.add(db, 99, None)
        raise LookupError

    jobs = [add_chat(1), fail_halfway, add_chat(2), add_chat(1), add_chat(3)]
    outcomes = await asyncio.gather(*map(database.write, jobs), return_exceptions=True)
    failures = [type(each) if isinstance(each, Exception) else None for each in outcomes]
    assert failures == [None, LookupError, None, sqlite3.IntegrityError, None]
    assert await chat_ids(database) == [1, 2, 3]


async def test_a_full_database_refuses_what_does_not_fit_until_there_is_room(database):
    def add_a_large_chat(db):
        chats.add(db, 2, "x" * 100_000)

    await database.execute("PRAGMA max_page_count = 1")  # it goes no lower than the present size
    await database.write(add_chat(1))
    with pytest.raises(Unwritable, match="full"):
        await database.write(add_a_large_chat)
    await database.execute("PRAGMA max_page_count = 1000")
    await database.write(add_a_large_chat)
    assert await chat_ids(database) == [1, 2]


async def test_a_write_whose_caller_is_cancelled_is_whole_and_harms_no_other(database):
    first, second = (asyncio.create_task(database.write(add_chat(n))) for n in (1, 2))
    await asyncio.sleep(0)
    first.cancel()
    await second
    assert await chat_ids(database) == [1, 2]


async def test_a_second_opening_is_refused_until_the_first_is_closed(tmp_path):
    path = tmp_path / "games.db"
    async with opened(path):
        with pytest.raises(Unusable, match="already running"):
            async with opened(tmp_path / "." / "games.db"):
                pass
    async with opened(path) as database:
        assert await chat_ids(database) == []


async def test_receipts_keep_the_latest_and_do_not_grow_for_ever(database, monkeypatch):
    monkeypatch.setattr(receipts, "KEPT", 100)

    def note(*numbers):
        return database.write(lambda db: [receipts.is_new(db, str(n)) for n in numbers])

    assert all(await note(*range(1000)))
    assert await note(999, 900, 0) == [False, False, True]


async def test_call_offs_are_kept_for_a_week(database):
    for at in (0, 1, status.WEEK + 1):
        await database.write(partial(status.note_call_off, now=at))
    kept = await database.read(lambda db: db.execute("SELECT at FROM call_offs").fetchall())
    assert kept == [(1,), (status.WEEK + 1,)]
