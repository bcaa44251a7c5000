"""Reading a message. A button's data may be relied on, since its meaning never changes."""

import re
from functools import lru_cache, wraps

_FACES = {"M": "🍄", "C": "🧀", "S": "🌭", "T": "🍅", "P": "🌶️", "*": "🧂"}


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


@once_an_edit
def ordered(message):
    """The day and the roll that an order's board is about. None for any other message."""
    return next(((int(code[1]), int(code[2])) for code in codes(message) if code[0] == "o"), None)


@once_an_edit
def scored(message):
    """The day for which a scoreboard was drawn. None for any other message."""
    return next((int(code[1]) for code in codes(message) if code[0] == "enter"), None)


def turns(line):
    """The pizzas of each turn of an order, which follow a colon at the end of a line."""
    found = re.search(r": ([\d🔥](?: \+ [\d🔥])*)$", line)
    return found and tuple(map(int, found[1].replace("🔥", "0").split(" + ")))


def numbers(line):
    """Those that stand alone, and so are no part of a name."""
    return [int(each) for each in re.findall(r"(?<![\w(])\d+(?![\w)])", line)]


def dice_shown(board):
    return [line.replace(" ", "") for line in board.text.split("\n") if line.startswith("🎲")]


def dice_lines(in_play):
    """What `dice_shown` finds on a board with so many dice of each face."""
    dice = "".join(emoji * in_play.get(face, 0) for face, emoji in _FACES.items())
    return [f"🎲{dice}"] if dice else []


def has(message, sign):
    return any(sign in button.text for button in message.buttons)


def tables(venue):
    return [message for message in venue.said if quoted(message)]


def reminds(message):
    """A skipped turn's result has a ⏰ too, but is not bold."""
    return "⏰ <b>" in message.html
