import sqlite3
import sys
from contextlib import closing, nullcontext
from pathlib import Path

import pytest

from storage.backup import BackupFailed, back_up
from storage.files import Unusable, open_to_write
from tests.storage.samples import database_of, names_in


@pytest.fixture
def database(tmp_path):
    return tmp_path / "live.db"


@pytest.fixture
def copy(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "copy.db"


@pytest.fixture
def live(database):
    with closing(open_to_write(database)) as connection:
        add(connection, "Anna")
        yield connection


def add(connection, name):
    connection.execute("INSERT INTO players (name) VALUES (?)", [name])


def test_a_backup_in_mid_write_holds_what_was_committed_in_a_single_file(live, database, copy):
    live.execute("BEGIN IMMEDIATE")
    add(live, "Boris")
    back_up(database, copy)
    live.execute("COMMIT")
    assert names_in(copy) == ["Anna"]
    assert list(copy.parent.iterdir()) == [copy]


def test_a_backup_replaces_an_older_one(live, database, copy):
    back_up(database, copy)
    add(live, "Boris")
    back_up(database, copy)
    assert names_in(copy) == ["Anna", "Boris"]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
def test_a_backup_is_its_owners_alone(live, database, copy):
    back_up(database, copy)
    assert copy.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["live.db", "x/../live.db", "live.db-wal", "live.db.lock"])
def test_the_live_database_is_never_the_target(live, database, name):
    with pytest.raises(BackupFailed, match="the live database"):
        back_up(database, database.parent / name)
    assert names_in(database) == ["Anna"]


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_a_link_to_the_live_database_is_never_the_target(live, database, copy, link):
    link(copy, database)
    with pytest.raises(BackupFailed, match="the live database"):
        back_up(database, copy)


def test_another_bots_database_is_never_the_target(live, database, copy):
    with closing(open_to_write(copy)), pytest.raises(BackupFailed, match="in use"):
        back_up(database, copy)


def test_a_file_that_is_no_backup_is_left_alone(live, database, copy):
    copy.write_text("a letter")
    with pytest.raises(BackupFailed, match="is not a backup"):
        back_up(database, copy)
    assert copy.read_text() == "a letter"


def test_another_programs_database_is_left_alone(live, database, copy):
    with closing(sqlite3.connect(copy)) as other:
        other.execute("CREATE TABLE recipes (text)")
    with pytest.raises(BackupFailed, match="is not a backup"):
        back_up(database, copy)


def test_a_damaged_backup_is_left_alone_since_it_may_be_anybodys(live, database, copy):
    back_up(database, copy)
    copy.write_bytes(copy.read_bytes()[:5000])
    with pytest.raises(BackupFailed, match="that file is damaged"):
        back_up(database, copy)


@pytest.mark.parametrize(
    ("versions", "backups_version", "is_replaced"),
    [
        ([None], None, False),
        ([None], 3, False),
        ([3, None], None, False),
        ([3], None, False),
        ([3, None], 3, True),
        ([1, None], 1, True),
        ([3], 3, True),
    ],
)
def test_a_backup_without_an_id_is_replaced_only_by_a_database_that_is_older_than_ids(
    database, copy, versions, backups_version, is_replaced
):
    """The database goes through `versions`, where None is the newest. It is not the backup's."""
    for version in versions:
        database_of(database, version=version)
    database_of(copy, "Anna", version=backups_version)
    with nullcontext() if is_replaced else pytest.raises(BackupFailed, match="another database"):
        back_up(database, copy)
    assert names_in(copy) == ([] if is_replaced else ["Anna"])


def test_a_folder_or_a_missing_one_is_named(live, database, copy):
    with pytest.raises(BackupFailed, match="not of a folder"):
        back_up(database, copy.parent)
    with pytest.raises(BackupFailed, match="there is no folder"):
        back_up(database, copy / "deeper.db")


def test_a_full_disk_leaves_the_older_backup_and_no_half_file(live, database, copy, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    back_up(database, copy)
    add(live, "Boris")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(BackupFailed, match="No space left"):
        back_up(database, copy)
    assert names_in(copy) == ["Anna"]
    assert list(copy.parent.iterdir()) == [copy]


def test_a_damaged_database_does_not_replace_a_good_backup(live, database, copy):
    back_up(database, copy)
    live.close()
    with closing(sqlite3.connect(database)) as connection:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, ["players"]).fetchone()
    with database.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    with pytest.raises(BackupFailed, match=r"damaged|malformed"):
        back_up(database, copy)
    assert names_in(copy) == ["Anna"]


def test_a_missing_database_is_not_created(database, copy):
    with pytest.raises(Unusable):
        back_up(database, copy)
    assert not database.exists()
    assert not copy.exists()
