"""`deploy/install.sh` with other paths, and with stand-ins for root, pip and systemd."""

import asyncio
import os
import re
import shlex
import shutil
import sys
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from pathlib import Path

import pytest

from bot.demo.standin import StandIn
from bot.settings import gather
from bot.settings.values import NAMES
from storage.backup import back_up
from tests.storage.samples import database_of, names_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the script is for Linux servers")
ROOT = Path(__file__).parents[1]
PROGRAM = f"{sys.executable} -m bot"
STAND_INS = {
    "id": "echo 0",
    "systemctl": "",
    "runuser": 'shift 3; exec "$@"',
    "install": 'exec /usr/bin/install $(echo "$@" | sed "s/-[og] pizza-marathon//g")',
    "system-python": "",
    "opt/pizza-marathon/bin/python": f'[ "$1" = -m ] || exec {sys.executable} "$@"',
    "opt/pizza-marathon/bin/pizza-marathon": f'PYTHONPATH={ROOT} exec {PROGRAM} "$@"',
}


class Server:
    def __init__(self, root, telegram):
        self.root, self.telegram = root, telegram
        self.source, self.data = root / "pizza-source", root / "var/lib/pizza-marathon"
        self.database = self.data / "pizza-marathon.db"
        for folder in ("usr/local/bin", "etc/systemd/system", "opt/pizza-marathon/bin", self.data):
            (root / folder).mkdir(parents=True)
        for name, body in STAND_INS.items():
            (root / name).write_text(f"#!/bin/sh\n{body}\n")
            (root / name).chmod(0o755)
        for file in shutil.copytree(ROOT / "deploy", self.source / "deploy").iterdir():
            text = file.read_text().replace("/sbin/runuser", "runuser")
            file.write_text(re.sub("/(opt|var/lib|usr/local|etc)/", rf"{root}\g<0>", text))

    def settings(self, *lines):
        return "\r\n".join([f"TELEGRAM_BOT_TOKEN={self.telegram.token}", *lines])

    async def run(self, *command):
        environment = {name: value for name, value in os.environ.items() if name not in NAMES}
        environment["PATH"] = f"{self.root}:{environment['PATH']}"
        environment["PYTHON"] = str(self.root / "system-python")
        environment["TELEGRAM_API_URL"] = self.telegram.url
        process = await asyncio.create_subprocess_exec(
            *command, cwd=self.data, env=environment, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT
        )
        said, _ = await process.communicate()
        assert process.returncode == 0, said.decode()

    async def install(self):
        await self.run("sh", self.source / "deploy/install.sh")

    async def back_up_at_night(self):
        unit = (self.root / "etc/systemd/system/pizza-marathon-backup.service").read_text()
        line = re.search("ExecStart=(.*)", unit)[1].replace("$$", "$").replace("%%a", "Mon")
        await self.run(*shlex.split(line))


@pytest.fixture
async def server(tmp_path):
    async with StandIn() as telegram:
        yield Server(tmp_path, telegram)


async def test_a_laptops_games_and_settings_come_along_and_are_backed_up_at_night(server, tmp_path):
    settings = server.settings("ALLOWED_CHATS=-5", r"DATABASE_PATH=C:\games\pizza.db")
    (server.source / ".env").write_text(settings, encoding="utf-16")
    back_up(database_of(tmp_path / "laptop.db", "Anna"), server.source / "for-server.db")
    database_of(server.data / "backups/Mon.db", "Vera")
    await server.install()
    values = gather({}, server.data / ".env").values
    assert (values["ALLOWED_CHATS"], values["DATABASE_PATH"]) == ("-5", server.database.name)
    assert (server.data / ".env").stat().st_mode & 0o777 == 0o600
    assert names_in(server.database) == ["Anna"]

    await server.back_up_at_night()
    copies = sorted(server.data.glob("backups/**/Mon.db"))
    assert list(map(names_in, copies)) == [["Anna"], ["Vera"]]


async def test_the_games_of_a_bot_that_ran_in_the_projects_folder_come_along(server):
    (server.source / ".env").write_text(server.settings("DATABASE_PATH=ours.db"))
    database_of(server.source / "ours.db", "Anna")
    await server.install()
    assert names_in(server.database) == ["Anna"]


async def test_a_server_keeps_what_it_has_and_the_copy_from_before_its_upgrade(server):
    own = server.settings("DATABASE_PATH=own.db").encode()
    (server.data / ".env").write_bytes(own)
    database_of(server.data / "own.db", "Boris", version=3)
    (server.source / ".env").write_text("TELEGRAM_BOT_TOKEN=1:laptop")
    database_of(server.source / "for-server.db", "Anna")
    await server.install()
    database_of(server.data / "own.db", "Vera")  # the new version has started, and migrated it
    await server.install()
    assert (server.data / ".env").read_bytes() == own
    assert names_in(server.data / "own.db") == ["Boris", "Vera"]
    assert names_in(server.data / "backups/before-upgrade.db") == ["Boris"]
