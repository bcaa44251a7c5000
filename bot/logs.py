"""The log: one readable line an event, on standard error, with no secret in it."""

import logging
import re
import sys
import threading
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import TracebackType
from urllib.parse import unquote, urlsplit

from bot.settings import Settings

HIDDEN = "[hidden]"

_OURS = ("bot", "rules", "storage")
_FRAMES_SHOWN = 4
# Whatever looks like a token or an address's password goes too, even if we were not told of it.
_LOOKS_SECRET = (r"[0-9]{5,}(?::|%3[Aa])[A-Za-z0-9_-]{30,}", r"(?<=://)[^/\s]+:[^/\s]+(?=@)")
_CONTROL = re.compile(r"\s*[\x00-\x1f\x7f-\x9f\u2028\u2029]+\s*")

log = logging.getLogger(__name__)


def set_up(level: str = "INFO", secrets: Iterable[str] = ()) -> None:
    """Send everything through one formatter, uncaught errors and warnings included."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(Lines(secrets, tracebacks=level == "DEBUG"))
    # Libraries stay at WARNING whatever the level: below it they log people's names and text.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in _OURS:
        logging.getLogger(name).setLevel(level)
    logging.captureWarnings(True)
    sys.excepthook = _uncaught
    threading.excepthook = lambda hook: _uncaught(hook.exc_type, hook.exc_value, None)
    sys.unraisablehook = lambda hook: _uncaught(hook.exc_type, hook.exc_value, None)


def secrets_of(settings: Settings) -> list[str]:
    passwords = [urlsplit(url).password or "" for url in (settings.proxy, settings.api_url) if url]
    return [
        settings.token,
        settings.token.partition(":")[2],
        settings.webhook_secret or "",
        *passwords,
        *map(unquote, passwords),
    ]


class Lines(logging.Formatter):
    """An error's cause and place fit on its line. With `tracebacks`, the whole story follows."""

    def __init__(self, secrets: Iterable[str] = (), tracebacks: bool = False) -> None:
        super().__init__()
        known = [_pattern(secret) for secret in sorted(secrets, key=len, reverse=True) if secret]
        self._secret = re.compile("|".join([*_LOOKS_SECRET, *known]))
        self._tracebacks = tracebacks

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        event = _message(record) + (f": {_summary(error)}" if error else "")
        text = _CONTROL.sub(" ", self._secret.sub(HIDDEN, event)).strip()
        if error and self._tracebacks:
            story = "".join(traceback.format_exception(error)).rstrip()
            text += "\n" + self._secret.sub(HIDDEN, story)
        return f"{self.formatTime(record, '%Y-%m-%d %H:%M:%S')} {record.levelname} {text}"


def _pattern(secret: str) -> str:
    # A password such as "a" would otherwise eat into every other word.
    return re.escape(secret) if len(secret) >= 8 else rf"(?<!\w){re.escape(secret)}(?!\w)"


def _message(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] == "telegram":
        # Even its errors quote whole updates, so only their fixed words are kept.
        return re.sub(r"%[srd]", "…", str(record.msg))
    try:
        return record.getMessage()
    except (TypeError, ValueError, KeyError):
        # Left to `logging`, this would print the arguments past the formatter.
        return str(record.msg)


def _summary(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    what = " ".join(traceback.format_exception_only(error)).strip()
    innermost_first = traceback.extract_tb(error.__traceback__)[::-1][:_FRAMES_SHOWN]
    places = ["/".join(Path(f.filename).parts[-2:]) + f":{f.lineno}" for f in innermost_first]
    return f"{what} (at {' < '.join(places)})" if places else what


def _uncaught(
    kind: type[BaseException], error: BaseException | None, _trace: TracebackType | None
) -> None:
    if not issubclass(kind, KeyboardInterrupt | SystemExit):
        log.critical("Unexpected error", exc_info=error or kind())
