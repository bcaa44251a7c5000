"""Reading a message. A button's data may be relied on, since its meaning never changes."""

from functools import lru_cache, wraps


def once_an_edit(read):
    """The invariants read each message at every moment, and few moments change it."""
    cached = lru_cache(maxsize=1024)(lambda _, *args: read(*args))
    return wraps(read)(lambda message, *args: cached(message.edits, message, *args))


def codes(message):
    return [button.data.split(":") for button in message.buttons if button.data]


@once_an_edit
def quoted(message):
    """The game and the roll that a lobby or a board is about. None for any other message."""
    found = codes(message)
    if any(code[0] in ("quiet", "on") for code in found):  # a call or a question, with its 🙋
        return None
    return next(((int(code[1]), int(code[2])) for code in found if code[0] == "t"), None)


def ended(message):
    """The game whose ending this is."""
    return next((int(code[1]) for code in codes(message) if code[0] == "again"), None)


def has(message, sign):
    return any(sign in button.text for button in message.buttons)


def tables(venue):
    return [message for message in venue.said if quoted(message)]


def reminds(message):
    """A skipped turn's result has a ⏰ too, but is not bold."""
    return "⏰ <b>" in message.html
