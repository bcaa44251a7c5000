import re

import pytest

from bot.demo.standin.world.message import utf16_length
from bot.screens import pages, toasts
from bot.screens.buttons import Knob
from bot.screens.lobby import settings
from bot.screens.texts import LANGUAGES, closest, texts_for
from bot.screens.texts import catalogue as texts_catalogue
from bot.screens.widths import fits_toast
from rules import HARD
from rules.table.refusal import Refusal
from rules.table.state import Options
from tests.texts import TRANSLATED, catalogue, in_the_code, missing

# What a translation must carry over: placeholders, tags, commands, and the signs on buttons.
FIXED = re.compile(r"\{\w+\}|</?\w+>|(?<![<\w])/[a-z]+|[🙋▶🤖🎲🍕✋✏🔁🏁⚖⚙⏱💡📈🧒]")
translated = pytest.mark.parametrize("language", TRANSLATED)
OTHER = Options(HARD, 50, hints=False, equal_turns=True, time_limit=600)


def ids(messages):
    return {message.id for message in messages if message.id}


def test_every_message_is_in_russian():
    known = catalogue("ru")
    assert ids(known) == ids(in_the_code()), "run `make texts`"
    assert missing(known) == []


@translated
def test_no_translation_is_left_over_and_each_has_all_its_plural_forms(language):
    known = catalogue(language)
    assert ids(known) <= ids(in_the_code()), "run `make texts`"
    assert all(len(each.string) == known.num_plurals for each in known if each.pluralizable)


@translated
def test_a_translation_keeps_placeholders_tags_commands_and_signs(language):
    for message in filter(lambda each: each.id, catalogue(language)):
        source = message.id[0] if message.pluralizable else message.id
        for string in filter(None, message.string if message.pluralizable else [message.string]):
            assert set(FIXED.findall(string)) == set(FIXED.findall(source)), source


def test_a_missing_message_falls_back_to_english(tmp_path, monkeypatch):
    (tmp_path / "xx.po").write_text('msgid "Done"\nmsgstr ""\n\nmsgid "No"\nmsgstr "Nee"\n')
    monkeypatch.setattr(texts_catalogue, "FOLDER", tmp_path)
    monkeypatch.setattr(texts_catalogue, "LANGUAGES", ("en", "xx"))
    t = texts_for("xx")
    assert [t.text(each) for each in ("No", "Done", "Play")] == ["Nee", "Done", "Play"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_texts_keep_to_telegrams_lengths(language):
    t = texts_for(language)
    for page in (pages.rules(t), pages.hello("bot", True, t)):
        assert utf16_length(page.body.striptags()) <= 1024
    assert utf16_length(pages.about(t)) <= 512
    assert utf16_length(pages.motto(t)) <= 120
    assert all(utf16_length(toasts.refused(each, None, t)) <= 200 for each in Refusal)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_toasts_of_plain_play_fit_one_line_and_so_never_become_alerts(language):
    t, eight = texts_for(language), "🍄" * 8
    common = [
        *(toasts.refused(each, None, t) for each in (Refusal.OLD_BUTTON, Refusal.NOTHING_KEPT)),
        *(settings.toast(knob, options, t) for knob in Knob for options in (Options(), OTHER)),
        *(settings.toast(knob, OTHER, t, game_is_on=True) for knob in Knob),
        *(settings.toast(knob, Options(), t, game_is_on=True) for knob in Knob),
        "🍕🍕 " + t.text("Rolled: {dice}", dice=eight[2:]),
        t.text("Rolled: {dice}", dice=eight),
        t.text("To keep: {dice}", dice=eight),
        t.text("🔥 Rolled {dice}. Bust!", dice=eight[1:]),
        t.text("Easy! The buttons have just changed 🙂"),
        t.text("It's {name}'s turn", name="Alexandra"),
        t.text("Now it's {name}'s turn", name="Alexandra"),
        t.text("New roll: {dice}", dice=eight),
        t.text("Tick the dice to keep."),
        t.text("Send the guest's name as a reply"),
        *(t.ntext("🍕 You take {n} token!", "🍕 You take {n} tokens!", n) for n in (1, 2, 5)),
    ]
    assert [each for each in common if not fits_toast(each)] == []


def test_during_a_game_only_what_cannot_change_is_put_off():
    said = {knob: settings.toast(knob, OTHER, texts_for("en"), game_is_on=True) for knob in Knob}
    put_off = {knob for knob in Knob if said[knob].endswith(", from the next game")}
    assert set(Knob) - put_off == {Knob.TIME_LIMIT, Knob.HINTS}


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
