import asyncio
import re
import tempfile

import aiohttp
import pytest

from bot.app import App
from bot.demo.cast import answer_to, mover_in
from bot.demo.stage import open_stage, run_demo
from tests.bot.demo.standin.client import eventually


async def test_the_demo_prints_one_url_and_touches_nothing_real(tmp_path, monkeypatch, capsys):
    (tmp_path / ".env").write_text("DATABASE_PATH=real.db\nALLOWED_CHATS=1\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    for name in ("TELEGRAM_API_URL", "TELEGRAM_PROXY", "HTTP_PROXY", "http_proxy"):
        monkeypatch.setenv(name, "unusable://")
    stop, printed = asyncio.Event(), []

    def has_printed():
        printed.extend(capsys.readouterr())
        return any(printed) or demo.done()

    demo = asyncio.create_task(run_demo(stop, port=0))
    await eventually(has_printed)
    [url] = re.findall(r"\w+://\S+", "".join(printed))
    async with aiohttp.ClientSession() as session, session.get(f"{url}events") as events:
        assert events.status == 200
        stop.set()
        await demo
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


async def test_every_game_on_offer_is_one_tap_from_its_start():
    async with open_stage(think=0) as stage:
        for family in stage.families.values():
            host = family.people[0]
            for chat in (stage.telegram.private(host), family.group):
                lobby = chat.messages[-1]
                [start] = (button for button in lobby.buttons if "▶️" in button.text)
                await answer_to(stage.telegram, chat.tap(host, lobby, start.data))
                await eventually(lambda chat=chat: chat.messages[-1].rows and mover_in(chat))
                assert mover_in(chat) in family.people


async def test_a_bot_that_fails_ends_the_demo_with_its_own_error(monkeypatch):
    async def fail(app, stop):
        raise OSError("No room for the database")

    monkeypatch.setattr(App, "run", fail)
    with pytest.raises(OSError, match="No room"):
        await run_demo(asyncio.Event(), port=0)
