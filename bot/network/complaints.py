"""What the host is told when Telegram cannot be reached, or will not serve the bot."""

from http import HTTPStatus

from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter

_CURES = {
    "api-id": "Check the api-id and the api-hash of the server at TELEGRAM_API_URL",
    "logged out": (
        "The bot was logged out of this server. If it has moved to another, put that in "
        "TELEGRAM_API_URL. Telegram's own server takes it back after ten minutes"
    ),
}


class Untrusted(NetworkError):
    """The server's certificate is not trusted. The message says what to do about that."""


class NotServed(NetworkError):
    """The server rejects all of the bot's calls, and neither the token nor the call is to blame.

    The library would take this for a revoked token or a bad request. It is really an outage, so the
    call is to be made again.
    """


def is_not_served(status: int, description: str) -> bool:
    words = description.lower()
    if status == HTTPStatus.UNAUTHORIZED:
        return words != "unauthorized" and "invalid token" not in words
    return words.removeprefix("bad request: ") == "logged out"


def complaint(error: Exception) -> str:
    """Whole sentences on why a call failed. Where Telegram gave a reason, they quote it."""
    if isinstance(error, NotServed | BadRequest | Forbidden | RetryAfter):
        cures = (f" {cure}." for words, cure in _CURES.items() if words in error.message.lower())
        return f'Telegram does not serve the bot, and says "{error.message}".{next(cures, "")}'
    if isinstance(error, Untrusted):
        return f"Cannot reach Telegram: {error}."
    return (
        f"Cannot reach Telegram: {error}. "
        "If Telegram is blocked where the bot runs, set TELEGRAM_PROXY."
    )
