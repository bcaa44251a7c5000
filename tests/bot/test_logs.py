import logging
import subprocess
import sys
from pathlib import Path

import pytest

from bot import logs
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
from bot import logs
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
