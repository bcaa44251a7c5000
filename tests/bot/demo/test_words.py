import json
import re

import pytest

from bot.demo.words import FOLDER, words_in


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_a_language_has_every_word_and_three_people(path):
    words = json.loads(path.read_bytes())
    assert words.keys() == words_in("en").keys()
    assert all(words.values())
    assert len(set(words["people"])) == 3


def test_every_word_that_the_page_names_is_there():
    page = (FOLDER.parent / "index.html").read_text(encoding="utf-8")
    named = set(re.findall(r'data-(?:word|label|title)="(\w+)"', page))
    assert named
    assert named <= words_in("en").keys()


def test_a_language_without_words_gets_the_english_ones():
    assert words_in("tlh") == words_in("en")
