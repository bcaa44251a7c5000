"""A folder that refuses locks is named as the cause, and nothing waits for it."""

import errno
import sqlite3
from contextlib import ExitStack, closing

import pytest
from filelock import FileLock, Timeout

from storage.backup import BackupFailed, back_up
from storage.database import opened
from storage.files import Unusable, copy_pages, open_to_read
from storage.restore import RestoreFailed, restore
from tests.storage.samples import database_of


@pytest.fixture
def share(tmp_path, monkeypatch):
    """SQLite finds every file in this folder locked, as it does when the system refuses locks."""
    folder, connect, held = tmp_path / "share", sqlite3.connect, set()
    database_of(folder / "games.db")

    def connect_behind_a_lock(name, **options):
        if "/share/" in str(name) and name not in held:
            held.add(name)
            holder = stack.enter_context(closing(connect(name, uri=True)))
            holder.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        return connect(name, **options | {"timeout": 0})

    with ExitStack() as stack:
        monkeypatch.setattr(sqlite3, "connect", connect_behind_a_lock)
        yield folder


def test_a_backup_to_it_stops_and_leaves_nothing(tmp_path, share):
    with pytest.raises(BackupFailed, match="refuses file locks"):
        back_up(database_of(tmp_path / "local.db"), share / "backup.db")
    assert [path.name for path in share.iterdir()] == ["games.db"]


def test_a_restore_into_it_stops(tmp_path, share):
    with pytest.raises(RestoreFailed, match="refuses file locks"):
        restore(database_of(tmp_path / "local.db"), share / "games.db")


@pytest.mark.parametrize("refusal", [None, Timeout("x"), OSError(errno.ENOLCK, "No locks")])
async def test_the_bot_does_not_blame_another_program(share, monkeypatch, refusal):
    def refuse(*_, **__):
        raise refusal

    if refusal:
        monkeypatch.setattr(FileLock, "acquire", refuse)
    with pytest.raises(Unusable, match=r"refuses file locks.*local disk"):
        async with opened(share / "games.db"):
            pass


def test_a_copy_gives_up_on_a_lock_that_is_never_freed(tmp_path):
    with (
        closing(open_to_read(database_of(tmp_path / "games.db"))) as source,
        closing(sqlite3.connect(tmp_path / "copy.db")) as holder,
        closing(sqlite3.connect(tmp_path / "copy.db", timeout=0)) as target,
    ):
        holder.execute("BEGIN EXCLUSIVE")
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            copy_pages(source, target)
