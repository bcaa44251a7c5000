"""Tells a misspelt setting from the names of other programs' settings."""

import re
from difflib import SequenceMatcher

from bot.settings.values import NAMES

# People put these words before or after a setting's name, or one of them in place of another.
_PREFIX = re.compile("^(TELEGRAM|TG|BOT|PIZZA|MARATHON)+")
_SUFFIX = re.compile("(ID)?S?(LIST|FILE)?$")
# These are within a letter of ALLOWED_CHATS, but they are words in their own right.
_OTHER_WORDS = re.compile("CHART?S?$")
_CYRILLIC_TWINS = str.maketrans("АВЕКМНОРСТУХ", "ABEKMHOPCTYX")


def meant_by(name: str) -> str | None:
    """The setting that this name is a near miss of, if there is one."""
    words = re.findall(r"[^\W_]+", name.upper().translate(_CYRILLIC_TWINS))
    letters = "".join(words)
    if _OTHER_WORDS.search(letters):
        return None
    for setting in NAMES:
        if _resembles(letters, setting) or sorted(words) == sorted(setting.split("_")):
            return setting
    # Many programs have a LOG_LEVEL or a WEBHOOK_URL behind a prefix of their own. Hardly any
    # have ALLOWED_CHATS, and overlooking it would leave the bot open to all, so any prefix counts.
    endings = ("".join(words[start:]) for start in range(1, len(words)))
    if any(_resembles(ending, "ALLOWED_CHATS") for ending in endings):
        return "ALLOWED_CHATS"
    return None


def _resembles(letters: str, setting: str) -> bool:
    right = setting.replace("_", "")
    if _is_typo(letters, right):
        return True
    # With no word that points to this bot, a TOKEN or an API_URL could be anybody's.
    if _PREFIX.match(right) and not _PREFIX.match(letters):
        return False
    return _is_typo(_stem(letters), _stem(right))


def _stem(letters: str) -> str:
    return _SUFFIX.sub("", _PREFIX.sub("", letters))


def _is_typo(letters: str, right: str) -> bool:
    """Whether at most one letter is wrong or out of place, or nine in ten are right."""
    matcher = SequenceMatcher(a=letters, b=right)
    shared = sum(block.size for block in matcher.get_matching_blocks())
    return shared >= max(len(letters), len(right)) - 1 or matcher.ratio() >= 0.9
