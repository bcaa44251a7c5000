import re

import pytest

from bot.screens.texts import closest, texts_for
from tests.texts import TRANSLATED, catalogue, in_the_code

# What a translation must carry over: placeholders, tags, commands, and the signs on buttons.
FIXED = re.compile(r"\{\w+\}|</?\w+>|(?<![<\w])/[a-z]+|[🙋▶🤖🎲🍕✋✏🔁🏁]")
translated = pytest.mark.parametrize("language", TRANSLATED)


@translated
def test_every_message_is_translated_and_no_translation_is_left_over(language):
    in_code = {message.id for message in in_the_code() if message.id}
    known = catalogue(language)
    assert {message.id for message in known if message.id} == in_code
    for message in known:
        strings = message.string if message.pluralizable else [message.string]
        assert len(strings) == (known.num_plurals if message.pluralizable else 1), message.id
        assert all(strings), message.id


@translated
def test_a_translation_keeps_placeholders_tags_commands_and_signs(language):
    for message in filter(lambda each: each.id, catalogue(language)):
        source = message.id[0] if message.pluralizable else message.id
        for string in message.string if message.pluralizable else [message.string]:
            assert set(FIXED.findall(string)) == set(FIXED.findall(source)), source


def test_russian_has_three_plural_forms():
    t = texts_for("ru")
    assert [t.ntext("{n} token", "{n} tokens", n) for n in (1, 2, 5, 11, 21, 22)] == [
        *("1 жетон", "2 жетона", "5 жетонов", "11 жетонов", "21 жетон", "22 жетона")
    ]


def test_a_value_is_escaped_in_a_message_and_left_alone_in_a_toast():
    t = texts_for("en")
    assert t.html("{name} starts", name="<i>{n}&") == "&lt;i&gt;{n}&amp; starts"
    assert t.text("{name} starts", name="<i>{n}&") == "<i>{n}& starts"


def test_an_unknown_language_falls_back_to_english():
    assert [closest(code) for code in ("ru", "RU-ru", "tlh", "", None)] == [
        *("ru", "ru", None, None, None)
    ]
    assert texts_for("tlh").language == "en"
