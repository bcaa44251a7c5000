import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import COMMANDS, main
from tests.bot.cli.program import ROOT

NAMES = [command.__name__.rpartition(".")[2] for command in COMMANDS]
GAME = Path(__file__).with_name("game.jsonl")


def said_by(capsys, *arguments):
    with pytest.raises(SystemExit, match="0"):
        main(arguments)
    return capsys.readouterr().out


@pytest.mark.parametrize("name", NAMES)
def test_every_command_has_an_example_and_a_line_in_the_manual(capsys, name):
    assert f"pizza-marathon {name}" in said_by(capsys, name, "--help").partition("\n\n")[2]
    assert f"| `{name}" in (ROOT / "docs/reference.md").read_text(encoding="utf-8")


def test_the_version_is_shown(capsys):
    assert said_by(capsys, "--version").startswith("pizza-marathon ")


def test_without_a_command_the_commands_are_listed(capsys):
    assert main([]) == 2
    assert set(NAMES) <= set(capsys.readouterr().err.split())


def test_nothing_heavy_is_imported_before_a_command_runs():
    script = "import sys, bot.cli; bot.cli.parser(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert not {"aiohttp", "babel", "numpy", "PIL", "telegram"} & set(loaded)


def test_a_spawned_process_can_import_the_entry_module_without_running_it():
    assert "main" in runpy.run_module("bot.__main__", run_name="__mp_main__")


async def test_output_is_utf8_whatever_the_system_prefers(program):
    _, _, err = await program.run("verify", "игра🍕.json", PYTHONIOENCODING="cp1252")
    assert "игра🍕.json" in err


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
async def test_a_reader_that_has_left_causes_no_complaint(program):
    reading, writing = os.pipe()
    os.close(reading)
    async with program.started("verify", GAME, stdout=writing) as process:
        os.close(writing)
        assert await process.stderr.read() == b""
        assert await process.wait() == 141


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /dev/full")
async def test_a_full_disk_under_the_output_is_named(program):
    full = os.open("/dev/full", os.O_WRONLY)
    async with program.started("verify", GAME, stdout=full) as process:
        os.close(full)
        assert await process.stderr.read() == b"Cannot write: No space left on device.\n"
        assert await process.wait() == 2


@pytest.mark.parametrize("arguments", [["export"], ["backup", "copy.db"]])
def test_reading_commands_name_a_missing_database_and_create_none(tmp_path, capsys, arguments):
    (tmp_path / ".env").write_text("DATABASE_PATH=elsewhere.db")
    assert main(arguments) == 1
    assert "elsewhere.db" in capsys.readouterr().err
    assert [file.name for file in tmp_path.iterdir()] == [".env"]


async def test_a_reading_command_passes_on_a_warning_about_the_settings(program):
    _, _, err = await program.run("status", DATABSE_PATH="games.db")
    assert "Did you mean DATABASE_PATH?" in err


async def test_a_comment_in_the_databases_path_stops_the_start(program, telegram):
    settings = {"TELEGRAM_BOT_TOKEN": telegram.token, "DATABASE_PATH": "games.db  # keep this"}
    status, _, err = await program.run("run", **settings)
    assert (status, list(program.folder.iterdir())) == (1, [])
    assert err.startswith("DATABASE_PATH has a comment")
