import io
import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.running import logs
from bot.settings import Settings

ROOT = Path(__file__).parents[2]
SETTINGS = Settings(
    token="42:short-but-secret",
    proxy="socks5://anna:p%40ssw0rd@127.0.0.1:1080",
    webhook_secret="between-us",
)


def line(message, *args, name="bot.app", error=None, tracebacks=False):
    info = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord(name, logging.ERROR, "", 0, message, args, info)
    return logs.Lines(logs.secrets_of(SETTINGS), tracebacks).format(record).split(" ", 3)[3]


def raised(error, cause=None):
    try:
        raise error from cause
    except Exception as caught:
        return caught


@pytest.mark.parametrize(
    "secret",
    [
        SETTINGS.token,
        "short-but-secret",
        "between-us",
        "p%40ssw0rd",
        "p@ssw0rd",
        "98765:" + "A" * 35,
    ],
)
def test_a_secret_is_hidden_in_messages_errors_and_their_causes(secret):
    error = raised(ValueError(f"/bot{secret}/getMe"), OSError(secret))
    told = line("Calling %s failed", secret, error=error, tracebacks=True)
    assert secret not in told
    assert told.count(logs.HIDDEN) == 4


@pytest.mark.parametrize("text", ["/bot42:hush-hush/test/getMe", "42:hush-hush", "hush-hush"])
def test_a_token_for_the_test_environment_is_hidden_with_or_without_its_ending(text):
    lines = logs.Lines(logs.secrets_of(Settings(token="42:hush-hush/test")))
    assert "hush-hush" not in lines.format(logging.makeLogRecord({"name": "bot", "msg": text}))


def test_a_short_password_does_not_eat_into_other_words():
    record = logging.makeLogRecord({"name": "bot", "msg": "a game was saved"})
    assert logs.Lines(["a"]).format(record).endswith("[hidden] game was saved")


def test_an_error_takes_one_line_with_its_cause_and_place():
    told = line("A tap\nfailed", error=raised(ValueError("no\r\ndice")))
    assert told.startswith("A tap failed: ValueError: no dice (at bot/test_logs.py:")
    assert "\n" not in told


def test_a_group_of_errors_is_told_by_its_first():
    assert "KeyError: 7" in line("Failed", error=ExceptionGroup("tasks", [KeyError(7)]))


def test_the_telegram_library_cannot_quote_an_update():
    assert line("Received %r", "Anna: hi", name="telegram.Bot") == "Received …"


def test_a_message_with_the_wrong_arguments_is_still_logged():
    assert line("Chat %d", "between-us") == "Chat %d"


def test_nothing_that_goes_uncaught_shows_the_token_and_libraries_stay_quiet():
    script = """
import logging, sys, threading, warnings
from bot.running import logs
token = sys.argv[1]
logs.set_up("DEBUG", [token])
logging.getLogger("telegram.ext").debug("Anna wrote")
logging.getLogger("aiohttp.access").info("Anna wrote")
logging.getLogger("bot.play").debug("ours is shown")
def fail(*_): raise RuntimeError(token)
thread = threading.Thread(target=fail); thread.start(); thread.join()
type("Doomed", (), {"__del__": fail})()
warnings.warn(token)
fail()
"""
    command = [sys.executable, "-c", script, SETTINGS.token]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.count("Unexpected error: RuntimeError: [hidden]") == 3
    assert "ours is shown" in result.stderr
    assert "secret" not in result.stderr
    assert "Anna" not in result.stderr


class FoldedLog:
    def __init__(self):
        self.stream = io.StringIO()
        self.handler = logs.Folding(self.stream, logs.Lines(logs.secrets_of(SETTINGS)))

    def write(self, message, *args, name="bot.app", level=logging.WARNING, error=None):
        info = error and (type(error), error, error.__traceback__)
        self.handler.handle(logging.LogRecord(name, level, "", 0, message, args, info))

    @property
    def lines(self):
        return [text.split(" ", 2)[2] for text in self.stream.getvalue().splitlines()]


@pytest.fixture
def log():
    folded = FoldedLog()
    yield folded
    folded.handler.close()


def test_a_trouble_that_repeats_is_a_line_and_a_count(log):
    for chat in range(2500):
        log.write("Chat %d: a pause", chat)
    assert log.lines == ["WARNING Chat 0: a pause"]
    log.handler.end_window()
    log.write("Chat %d: a pause", 7)
    log.handler.end_window()
    assert log.lines[1:] == [
        "WARNING 2499 more like this within a minute: Chat 2499: a pause",
        "WARNING Chat 7: a pause",
    ]


def test_different_troubles_are_not_folded_into_each_other(log):
    try:
        {}["elsewhere"]
    except KeyError as caught:
        elsewhere = caught
    errors = [raised(KeyError()), raised(ValueError()), elsewhere]
    for _ in range(2):
        log.write("Failed")
        log.write("Refused")
        log.write("Failed", name="storage")
        log.write("Failed", level=logging.ERROR)
        for error in errors:
            log.write("Failed", error=error)
            log.write("Failed: %s", error)
            log.write("Tasks failed", error=ExceptionGroup("tasks", [error]))
        assert len(log.lines) == 13


def test_ordinary_events_are_never_folded(log):
    for _ in range(3):
        log.write("Added to a chat", level=logging.INFO)
    assert log.lines == ["INFO Added to a chat"] * 3


def test_a_count_shows_no_secret_and_no_update(log):
    for _ in range(2):
        log.write("Calling %s", "between-us")
        log.write("Received %r", "Anna: hi", name="telegram.Bot")
    log.handler.end_window()
    assert [text.split(": ")[1] for text in log.lines[2:]] == ["Calling [hidden]", "Received …"]


def test_too_many_troubles_end_the_window_early_and_no_count_is_lost(log):
    for number in range(logs.MAX_TROUBLES + 1):
        for _ in range(2):
            log.write(f"Trouble {number}")
    assert sum("1 more like this" in text for text in log.lines) == logs.MAX_TROUBLES


def test_a_count_is_told_even_if_nothing_more_is_logged():
    reading, writing = os.pipe()
    with os.fdopen(reading) as told, os.fdopen(writing, "w") as stream:
        handler = logs.Folding(stream, logs.Lines(), seconds=0.001)
        with handler.lock:  # so that the window cannot end between the two
            for _ in range(2):
                handler.handle(logging.LogRecord("bot", logging.ERROR, "", 0, "Failed", (), None))
        _, count = told.readline(), told.readline()
        handler.close()
    assert count.endswith("ERROR 1 more like this within a minute: Failed\n")


def test_a_count_is_told_at_exit():
    script = "from bot.running import logs; logs.set_up();"
    script += "[logs.log.error('No %d', n) for n in range(3)]"
    command = [sys.executable, "-c", script]
    told = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert told.endswith("ERROR 2 more like this within a minute: No 2\n")
