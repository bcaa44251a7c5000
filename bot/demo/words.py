"""The page's own words and its cast: one file a language, model-made, in page/words/."""

import json
from pathlib import Path
from typing import Any

from bot.screens.texts import SOURCE

FOLDER = Path(__file__).with_name("page") / "words"


def words_in(language: str) -> dict[str, Any]:
    """English stands in for what is missing, so a new language of the bot needs no file here."""
    words: dict[str, Any] = {}
    for path in (FOLDER / f"{SOURCE}.json", FOLDER / f"{language}.json"):
        if path.exists():
            words |= json.loads(path.read_bytes())
    return words
