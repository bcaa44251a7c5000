import asyncio
import logging
import re
import tempfile
from datetime import UTC, datetime

import aiohttp
import pytest

from bot.app import App
from bot.demo.cast import answer_to, mover_in
from bot.demo.stage import open_stage, run_demo
from bot.screens.texts import LANGUAGES
from tests.bot.demo.standin.client import connect, eventually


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
    async with open_stage(calls_per_minute=0) as stage:
        assert tuple(stage.families) == LANGUAGES
        for family in stage.families.values():
            host = family.people[0]
            for chat in (stage.telegram.private(host), family.group):
                lobby = chat.messages[-1]
                [start] = (button for button in lobby.buttons if "▶️" in button.text)
                await answer_to(stage.telegram, chat.tap(host, lobby, start.data))
                await eventually(lambda chat=chat: chat.messages[-1].rows and mover_in(chat))
                assert mover_in(chat) in family.people


async def test_the_bot_moves_on_to_the_next_day_too_and_warns_of_nothing(caplog):
    monday = datetime(2026, 6, 1, 12, tzinfo=UTC).timestamp()
    async with (
        open_stage(calls_per_minute=0, starts_at=monday) as stage,
        aiohttp.ClientSession(stage.url, headers={"Origin": stage.url.rstrip("/")}) as page,
    ):
        family = stage.families["en"]
        async with page.post("/next-day"):
            family.group.say(family.people[0], "/daily")
        await eventually(lambda: family.group.messages[-1].rows)
        assert "Tuesday's order" in family.group.messages[-1].text
    assert [each.message for each in caplog.records if each.levelno >= logging.WARNING] == []


async def test_the_demo_keeps_to_telegrams_limit():
    async with open_stage() as stage, connect(stage.telegram) as client:
        group = stage.families["en"].group
        for _ in range(20 - sum(1 + each.edits for each in group.messages if each.sender.is_bot)):
            await client.send(group)
        assert "Too Many Requests" in await client.refusal(
            "sendMessage", chat_id=group.id, text="!"
        )


async def test_a_bot_that_fails_ends_the_demo_with_its_own_error(monkeypatch):
    async def fail(app, stop):
        raise OSError("No room for the database")

    monkeypatch.setattr(App, "run", fail)
    with pytest.raises(OSError, match="No room"):
        await run_demo(asyncio.Event(), port=0)
