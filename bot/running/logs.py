"""The log: one readable line an event, on standard error, with no secret in it."""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO
from urllib.parse import unquote, urlsplit

from bot.settings import Settings

HIDDEN = "[hidden]"
MAX_TROUBLES = 500

_OURS = ("bot", "rules", "storage")
_FRAMES_SHOWN = 4
# Whatever looks like a token, or like a password in a URL, is hidden even if it is no setting.
_LOOKS_SECRET = (r"[0-9]{5,}(?::|%3[Aa])[A-Za-z0-9_-]{30,}", r"(?<=://)[^/\s]+:[^/\s]+(?=@)")
_CONTROL = re.compile(r"\s*[\x00-\x1f\x7f-\x9f\u2028\u2029]+\s*")

log = logging.getLogger(__name__)


def set_up(level: str = "INFO", secrets: Iterable[str] = ()) -> None:
    """Send everything through one formatter, uncaught errors and warnings included."""
    handler = Folding(sys.stderr, Lines(secrets, tracebacks=level == "DEBUG"))
    # Libraries stay at WARNING whatever the level: below it they log people's names and text.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    handler.setLevel(level)
    for name in _OURS:  # alerts for the owner need our warnings, even those that are not shown
        logging.getLogger(name).setLevel(min(handler.level, logging.WARNING))
    logging.captureWarnings(True)
    sys.excepthook = lambda _kind, error, _trace: _uncaught(error)
    threading.excepthook = lambda hook: _uncaught(hook.exc_value or hook.exc_type())
    sys.unraisablehook = lambda hook: _uncaught(hook.exc_value or hook.exc_type())


def secrets_of(settings: Settings) -> list[str]:
    """The texts that must never appear in the log."""
    token = settings.token.removesuffix("/test")
    passwords = [urlsplit(url).password or "" for url in (settings.proxy, settings.api_url) if url]
    return [
        token,
        token.partition(":")[2],
        settings.webhook_secret or "",
        *passwords,
        *map(unquote, passwords),
    ]


class Lines(logging.Formatter):
    """Formats a record as one line with no secrets. `tracebacks` adds an error's traceback."""

    def __init__(self, secrets: Iterable[str] = (), tracebacks: bool = False) -> None:
        super().__init__()
        known = [_pattern(secret) for secret in sorted(secrets, key=len, reverse=True) if secret]
        self._secret = re.compile("|".join([*_LOOKS_SECRET, *known]))
        self._tracebacks = tracebacks

    def format(self, record: logging.LogRecord) -> str:
        text = _CONTROL.sub(" ", self._secret.sub(HIDDEN, _event(record))).strip()
        if record.exc_info and _error(record) and self._tracebacks:
            text += "\n" + self._secret.sub(HIDDEN, self.formatException(record.exc_info))
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {text}"


class Folding(logging.Handler):
    """Writes a warning or an error at once, and only counts its repeats.

    At the end of each window of time, and at exit, every count is written as one line.
    """

    def __init__(self, stream: TextIO, lines: Lines, seconds: float = 60) -> None:
        super().__init__()
        self._output = logging.StreamHandler(stream)
        self._output.setFormatter(lines)
        self._repeats: dict[tuple[object, ...], _Repeats] = {}
        self._ended = threading.Event()
        threading.Thread(target=self._end_windows, args=[seconds], name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING and not self._ended.is_set():
            key = _repeat_key(record)
            if repeats := self._repeats.get(key):
                repeats.count += 1
                # Only the text is kept, since the record would keep an error's frames alive.
                repeats.latest = _event(record)
                return
            if len(self._repeats) >= MAX_TROUBLES:
                self.end_window()
            self._repeats[key] = _Repeats(record.levelname)
        self._output.handle(record)

    def end_window(self) -> None:
        self.acquire()
        try:
            ended, self._repeats = self._repeats, {}
            for repeats in ended.values():
                if repeats.count:
                    text = f"{repeats.count} more like this within a minute: {repeats.latest}"
                    fields = {"name": __name__, "levelname": repeats.level, "msg": text}
                    self._output.handle(logging.makeLogRecord(fields))
        finally:
            self.release()

    def close(self) -> None:
        """`logging` calls this at exit, and when the handler is replaced."""
        self._ended.set()
        self.end_window()
        super().close()

    def _end_windows(self, seconds: float) -> None:
        while not self._ended.wait(seconds):
            self.end_window()


@dataclass(slots=True)
class _Repeats:
    level: str
    count: int = 0
    latest: str = ""


def _repeat_key(record: logging.LogRecord) -> tuple[object, ...]:
    """The key by which repeats are counted. It leaves out the values filled into the message."""
    arguments = record.args if isinstance(record.args, tuple) else ()
    errors = [
        _first_in_group(it) for it in (_error(record), *arguments) if isinstance(it, BaseException)
    ]
    causes = tuple((type(error), _innermost_frames(error)) for error in errors)
    return record.name, record.levelno, str(record.msg), causes


def _pattern(secret: str) -> str:
    # A short password is hidden only as a whole word, or "a" would vanish from every line.
    return re.escape(secret) if len(secret) >= 8 else rf"(?<!\w){re.escape(secret)}(?!\w)"


def _event(record: logging.LogRecord) -> str:
    if (error := _error(record)) is None:
        return _message(record)
    error = _first_in_group(error)
    what = " ".join(traceback.format_exception_only(error)).strip()
    place = _innermost_frames(error)
    return f"{_message(record)}: {what}" + (f" (at {place})" if place else "")


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == "telegram":
        # python-telegram-bot quotes whole updates, even in errors, so its arguments are left out.
        return re.sub(r"%[srd]", "…", str(record.msg))
    try:
        return record.getMessage()
    except Exception:
        # The arguments do not fit the message. `logging` would print them, with any secret in them.
        return str(record.msg)


def _error(record: logging.LogRecord) -> BaseException | None:
    return record.exc_info[1] if record.exc_info else None


def _first_in_group(error: BaseException) -> BaseException:
    return _first_in_group(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error


def _innermost_frames(error: BaseException) -> str:
    innermost_first = traceback.extract_tb(error.__traceback__, limit=-_FRAMES_SHOWN)[::-1]
    return " < ".join(
        "/".join(Path(f.filename).parts[-2:]) + f":{f.lineno}" for f in innermost_first
    )


def _uncaught(error: BaseException) -> None:
    if not isinstance(error, KeyboardInterrupt | SystemExit):
        log.critical("Unexpected error", exc_info=error)
