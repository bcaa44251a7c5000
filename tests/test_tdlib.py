"""The judge itself: it sees what scenes send, it catches a planted fault, and CI cannot lose it."""

import subprocess
import sys
from pathlib import Path

import pytest

from bot.demo.standin import ApiError, StandIn
from bot.demo.standin.api import formatting
from tests.bot.demo.standin.client import connect, png
from tests.conftest import HAS_TDLIB
from tests.contract.test_html import BAD_HTML

needs_tdlib = pytest.mark.skipif(not HAS_TDLIB, reason="TDLib is not installed")

A_SCENE = "tests/scenes/test_turns.py"
MISREAD_BOLD = "from bot.demo.standin.api import formatting; formatting._TYPES['b'] = 'italic'"
HIDE_TDLIB = "sys.modules['tdjson'] = None"


def pytest_after(statement, *arguments):
    program = f"import sys, pytest; {statement}; sys.exit(pytest.main())"
    command = [sys.executable, "-c", program, "-x", "-p", "no:cacheprovider", *arguments]
    root = Path(__file__).parents[1]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8", check=False)


@pytest.fixture(autouse=True)
def _no_inherited_options(monkeypatch):
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    monkeypatch.setenv("PYTHONUTF8", "1")


@needs_tdlib
def test_a_scene_fails_if_the_stand_in_misreads_what_the_bot_sends():
    run = pytest_after(MISREAD_BOLD, A_SCENE)
    assert run.returncode == pytest.ExitCode.TESTS_FAILED
    assert "TDLib reads this differently" in run.stdout


@needs_tdlib
@pytest.mark.parametrize(
    ("name", "fault", "html"),
    [
        ("utf16_length", len, "🍕 <b>Anna</b>"),
        ("_unescape", str, "Salt &amp; pepper"),
        ("_TYPES", {**formatting._TYPES, "br": "bold"}, "<br>Anna</br>"),
        ("_date_time", lambda _: {"unix_time": 9}, '<tg-time unix="9" format="t">Soon</tg-time>'),
    ],
    ids=["wrong offsets", "wrong text", "a tag that Telegram refuses", "a time's lost format"],
)
async def test_sends_edits_and_captions_are_all_judged(tdlib_judge, monkeypatch, name, fault, html):
    monkeypatch.setattr(formatting, name, fault)
    async with StandIn() as telegram, connect(telegram) as bot:
        group = telegram.group("Family")
        sound = await bot.send(group, "Hello")
        where = {"chat_id": group.id, "parse_mode": "HTML"}
        await bot.call("sendMessage", **where, text=html)
        await bot.call("editMessageText", **where, message_id=sound.id, text=html)
        await bot.call("sendPhoto", **where, photo=png(), caption=html)
    assert (tdlib_judge.judged, len(tdlib_judge.objections)) == (4, 3)
    tdlib_judge.objections.clear()


@needs_tdlib
@pytest.mark.parametrize("html", BAD_HTML)
def test_the_stand_in_refuses_bad_html_in_tdlibs_words(html):
    from tests.tdlib import parse

    with pytest.raises(ApiError) as refused:
        formatting.parse_text(html, "HTML", {})
    assert refused.value.description.lower() == f"bad request: {parse(html)['message']}".lower()


def test_without_tdlib_the_tests_pass_unless_it_is_required():
    quick = "tests/contract/test_html.py"
    assert pytest_after(HIDE_TDLIB, quick).returncode == pytest.ExitCode.OK
    required = pytest_after(HIDE_TDLIB, quick, "--require-tdlib")
    assert required.returncode == pytest.ExitCode.USAGE_ERROR
    assert "TDLib is required" in required.stderr
