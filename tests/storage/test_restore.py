import io
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storage.backup import back_up
from storage.database import reserved
from storage.files import MIGRATIONS, Unusable, open_to_write
from storage.restore import RestoreFailed, restore
from tests.storage.samples import database_of, names_in


@pytest.fixture
def database(tmp_path):
    return tmp_path / "bot" / "games.db"


@pytest.fixture
def backup(tmp_path):
    back_up(database_of(tmp_path / "laptop.db", "Anna"), tmp_path / "backup.db")
    return tmp_path / "backup.db"


def files_beside(database):
    return sorted(path.name for path in database.parent.iterdir() if path.suffix != ".lock")


def killed_with(name, database):
    """Leave a database whose only player is still in its log."""
    database.parent.mkdir(exist_ok=True)
    with closing(open_to_write(database.parent.parent / "live.db")) as db:
        db.execute("INSERT INTO players (name) VALUES (?)", [name])
        for suffix in ("", "-wal", "-shm"):
            shutil.copy(database.parent.parent / f"live.db{suffix}", f"{database}{suffix}")


def test_a_restore_needs_no_database_or_folder_and_leaves_the_backup_as_it_is(backup, database):
    before = backup.read_bytes()
    assert restore(backup, database) is None
    assert files_beside(database) == ["games.db"]
    assert database.stat().st_mode == backup.stat().st_mode
    assert (names_in(database), backup.read_bytes()) == (["Anna"], before)


def test_a_restored_database_goes_on_with_its_backup(backup, database):
    restore(backup, database)
    back_up(database_of(database, "Boris"), backup)
    assert names_in(backup) == ["Anna", "Boris"]


def test_what_is_replaced_is_kept_with_its_log_and_can_be_restored_in_turn(backup, database):
    killed_with("Boris", database)
    first = restore(backup, database)
    assert names_in(database) == ["Anna"]
    second = restore(first / "games.db", database)
    assert (names_in(database), names_in(second / "games.db")) == (["Boris"], ["Anna"])


def test_a_database_that_is_damaged_beyond_reading_is_replaced_and_kept(backup, database):
    database.parent.mkdir()
    database.write_bytes(bytes(9000))
    assert (restore(backup, database) / "games.db").read_bytes() == bytes(9000)
    assert names_in(database) == ["Anna"]


def test_an_old_backup_is_not_migrated_so_that_its_own_release_can_run_on_it(tmp_path, database):
    restore(database_of(tmp_path / "old.db", "Anna", version=2), database)
    open_to_write(database, MIGRATIONS[:2]).close()
    assert names_in(database) == ["Anna"]


def test_a_restore_is_refused_while_the_bot_runs(backup, database):
    with reserved(database), pytest.raises(Unusable, match=r"already running.*Stop it"):
        restore(backup, database_of(database, "Boris"))
    assert names_in(database) == ["Boris"]


def changed_by(sql):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db:
            db.executescript(sql)

    return spoil


def cut_to(part):
    return lambda path: path.write_bytes(path.read_bytes()[part])


def with_a_blank_page(path):
    path.write_bytes(path.read_bytes()[:-4096] + bytes(4096))


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (Path.unlink, "No such file"),
        (cut_to(slice(0)), "it is empty"),
        (cut_to(slice(8192)), "malformed|damaged"),
        (cut_to(slice(-1)), "damaged"),
        (with_a_blank_page, "malformed|damaged"),
        (lambda path: path.write_text("Buy flour. " * 100), "not a database"),
        (changed_by("PRAGMA application_id = 0"), "not a Pizza Marathon database"),
        (changed_by("PRAGMA user_version = 99"), "a newer Pizza Marathon"),
        (changed_by("PRAGMA user_version = 1"), "no such column"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(backup, database, spoil, why):
    before = database_of(database, "Boris").read_bytes()
    spoil(backup)
    with pytest.raises(RestoreFailed, match=rf"backup\.db: .*({why})"):
        restore(backup, database)
    assert (files_beside(database), database.read_bytes()) == (["games.db"], before)


def test_an_empty_stream_and_the_database_itself_are_refused(database):
    database_of(database, "Boris")
    with pytest.raises(RestoreFailed, match="standard input: it is empty"):
        restore(io.BytesIO(), database)
    with pytest.raises(RestoreFailed, match="the database itself"):
        restore(database, database)


def test_a_database_that_cannot_be_moved_keeps_its_log(backup, database, monkeypatch):
    def rename(path, target):
        if path == database:
            raise PermissionError(13, "In use by another process")
        return path.replace(target)

    killed_with("Boris", database)
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(RestoreFailed, match="In use"):
        restore(backup, database)
    assert files_beside(database) == ["games.db", "games.db-shm", "games.db-wal"]
    assert names_in(database) == ["Boris"]
