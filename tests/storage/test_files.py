import shutil
import sqlite3
from contextlib import closing
from functools import partial
from unittest.mock import patch

import pytest

from storage import erasure, upkeep
from storage.files import MIGRATIONS, Unusable, open_to_read, open_to_write
from tests.storage.samples import database_of, on_disk


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.db"


def newer(path):
    db = open_to_write(path)
    db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    return db


def foreign(path, journal="DELETE"):
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE notes (text)")
    return db


def closed(make):
    return lambda path: make(path).close()


def crashed(make):
    """As its program would leave it if killed, with its newest changes still in the log."""

    def leave(path):
        with closing(make(path.with_name("live"))):
            for suffix in ("", "-wal"):
                shutil.copy(path.with_name(f"live{suffix}"), f"{path}{suffix}")

    return leave


def scripts(folder, *texts):
    paths = [folder / f"{number}.sql" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text)
    return paths


def state(path):
    with closing(sqlite3.connect(path)) as db:
        steps = [step for (step,) in db.execute("SELECT step FROM steps ORDER BY rowid")]
        return db.execute("PRAGMA user_version").fetchone()[0], steps


@pytest.mark.parametrize("open_it", [open_to_write, open_to_read])
@pytest.mark.parametrize(
    ("make", "why"),
    [
        (closed(newer), "newer Pizza Marathon"),
        (crashed(newer), "newer Pizza Marathon"),
        (closed(foreign), "not a Pizza Marathon database"),
        (crashed(lambda path: foreign(path, "WAL")), "not a Pizza Marathon database"),
        (lambda path: path.write_text("Buy flour."), "not a Pizza Marathon database"),
        (lambda path: path.write_bytes(bytes(range(256)) * 64), "not a Pizza Marathon database"),
    ],
    ids=["newer", "newer, crashed", "foreign", "foreign, crashed", "text", "binary"],
)
def test_a_file_that_is_not_for_us_is_refused_and_left_byte_for_byte(path, open_it, make, why):
    make(path)
    before = {file: file.read_bytes() for file in path.parent.glob("games.db*")}
    with pytest.raises(Unusable, match=why):
        open_it(path)
    assert {file: file.read_bytes() for file in before} == before


def test_a_new_database_is_up_to_date_and_durable(path):
    with closing(open_to_write(path)) as db:
        asked = ("user_version", "journal_mode", "synchronous", "foreign_keys")
        told = [db.execute(f"PRAGMA {name}").fetchone()[0] for name in asked]
    assert told == [len(MIGRATIONS), "wal", 2, 1]


def test_the_scripts_are_numbered_without_a_gap():
    assert [int(script.name[:4]) for script in MIGRATIONS] == [*range(1, len(MIGRATIONS) + 1)]


def test_migrations_are_applied_in_order_and_once(path, tmp_path):
    steps = (f"INSERT INTO steps VALUES ({number})" for number in (2, 3, 4))
    migrations = scripts(tmp_path, "CREATE TABLE steps (step)", *steps)
    for known in (2, 4, 4):
        open_to_write(path, migrations[:known]).close()
    assert state(path) == (4, [2, 3, 4])


def test_an_upgrade_that_fails_halfway_leaves_the_file_at_its_old_version(path, tmp_path):
    good = ["CREATE TABLE steps (step)", "INSERT INTO steps VALUES (2)"]
    open_to_write(path, scripts(tmp_path, good[0])).close()
    with pytest.raises(Unusable, match="no such table"):
        open_to_write(path, scripts(tmp_path, *good, "DROP TABLE steps; SELECT * FROM nothing_"))
    assert state(path) == (1, [])


def test_an_upgrade_under_another_programs_lock_names_it(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
    with closing(open_to_write(path, MIGRATIONS[:1])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unusable, match="holds the write lock"):
            open_to_write(path)


@pytest.fixture
def _no_overwriting_by_default(monkeypatch):
    """Debian's SQLite overwrites deleted rows by default, and conda-forge's does not."""
    connect = sqlite3.connect

    def connect_as_conda_does(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA secure_delete = OFF")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect_as_conda_does)


@pytest.mark.usefixtures("_no_overwriting_by_default")
def test_a_migration_overwrites_what_it_drops_even_if_no_vacuum_can_follow(path, tmp_path):
    migrations = scripts(tmp_path, "CREATE TABLE old AS SELECT 'Zenobia'", "DROP TABLE old")
    open_to_write(path, migrations[:1]).close()
    with patch("storage.upkeep.vacuum", side_effect=sqlite3.OperationalError("the disk is full")):
        open_to_write(path, migrations).close()
    assert b"Zenobia" not in on_disk(path)


@pytest.mark.usefixtures("_no_overwriting_by_default")
@pytest.mark.parametrize("has_room", [True, False])
def test_an_upgrade_clears_what_earlier_migrations_left_or_saves_that_as_owed(path, has_room):
    with closing(sqlite3.connect(database_of(path, version=3))) as db:
        db.execute("CREATE TABLE old AS SELECT zeroblob(300000) || 'Zenobia'")
        db.execute("DROP TABLE old")
    assert b"Zenobia" in on_disk(path)
    failure = None if has_room else sqlite3.OperationalError("the disk is full")
    with (
        patch("storage.upkeep.vacuum", side_effect=failure, wraps=upkeep.vacuum),
        closing(open_to_write(path)) as db,
    ):
        assert bool(erasure.owed_clean_up(db)) is not has_room
        assert not has_room or b"Zenobia" not in on_disk(path)
