"""The commands that work on the database, as a host types them."""

import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from tests.storage.samples import database_of, names_in

DATABASE, BACKUP = Path("pizza-marathon.db"), Path("backup.db")
RELEASES = sorted(Path(__file__).parents[2].glob("releases/*/database.sql"))


@pytest.fixture
def _carried_backup(tmp_path):
    """The family's backup lies in a new folder, where the bot has been started once."""
    database_of(tmp_path / BACKUP, "Anna")
    database_of(tmp_path / DATABASE)


@pytest.mark.usefixtures("_carried_backup")
def test_a_new_database_does_not_replace_the_familys_backup_and_the_cure_is_named(capsys):
    assert main(["backup", "backup.db"]) == 1
    assert "pizza-marathon restore" in capsys.readouterr().err
    assert main(["restore", "backup.db"]) == 0
    assert str(next(Path.cwd().glob("replaced-*"))) in capsys.readouterr().out
    assert main(["backup", "backup.db"]) == 0
    assert names_in(DATABASE) == names_in(BACKUP) == ["Anna"]


@pytest.mark.usefixtures("_carried_backup")
def test_a_nightly_backup_sets_another_databases_aside_once(capsys):
    for _night in range(2):
        assert main(["backup", "--set-aside", "backup.db"]) == 0
    (folder,) = Path.cwd().glob("replaced-*")
    assert (names_in(BACKUP), names_in(folder / BACKUP)) == ([], ["Anna"])
    assert capsys.readouterr().out.count(str(folder)) == 1


def test_restore_reads_standard_input(tmp_path, monkeypatch):
    content = database_of(tmp_path / BACKUP, "Anna").read_bytes()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert main(["restore", "-"]) == 0
    assert names_in(DATABASE) == ["Anna"]


@pytest.mark.parametrize("script", RELEASES, ids=lambda script: script.parent.name)
def test_status_export_and_backup_read_an_old_database_and_leave_it_as_it_is(script, capsys):
    with closing(sqlite3.connect(DATABASE)) as db:
        db.executescript(script.read_text(encoding="utf-8"))
        (finished,) = db.execute("SELECT count(*) FROM games WHERE status = 'finished'").fetchone()
        db.execute("PRAGMA journal_mode = WAL")
    before = DATABASE.read_bytes()

    assert main(["status", "--json"]) == 0
    status = json.loads(capsys.readouterr().out)
    assert (status["finished_games"], status["database_bytes"]) == (finished, len(before))
    assert main(["export"]) == 0
    records = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    kept = json.loads(script.with_name("record.json").read_bytes())
    assert len(records) == finished
    assert any(kept.items() <= record.items() for record in records)
    assert main(["backup", "backup.db"]) == main(["backup", "backup.db"]) == 0

    assert DATABASE.read_bytes() == before
    assert {path.stem for path in Path.cwd().iterdir()} == {"pizza-marathon", "backup"}


@pytest.mark.parametrize("command", [["run", "--check"], ["run"], ["status"]])
def test_an_sqlite_that_is_too_old_is_named_and_touches_nothing(
    tmp_path, command, monkeypatch, capsys
):
    before = database_of(tmp_path / DATABASE, "Anna", version=3).read_bytes()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert main(command) == 1
    assert "needs SQLite 3.35 or newer" in capsys.readouterr().err
    assert DATABASE.read_bytes() == before
