from itertools import product

import pytest

from bot.screens.lobby import settings
from bot.screens.texts import LANGUAGES, texts_for
from bot.screens.widths import ANDROID, IPHONE, fits, fits_toast, shortened, width
from rules.table.state import TIME_LIMITS, Options


def test_two_to_a_row_leave_the_room_that_the_apps_give():
    assert (IPHONE.room(2), ANDROID.room(2)) == (134, 128)


@pytest.mark.parametrize(("columns", "dice"), [(1, 12), (2, 6), (3, 3), (4, 2), (7, 1)])
def test_a_button_holds_so_many_dice(columns, dice):
    assert fits("🌶️" * dice, columns)
    assert not fits("🌶️" * (dice + 1), columns)


def test_a_label_must_fit_both_phones():
    assert ANDROID.font.width("Испечь 🧀🧀🧂🧂") <= ANDROID.room(2)
    assert not fits("Испечь 🧀🧀🧂🧂", 2)
    assert width("Stop") <= IPHONE.room(6)
    assert not fits("Stop", 6)


@pytest.mark.parametrize(("marked", "plain"), [("Ação", "Acao"), ("¡Añó", "!Ano"), ("їй", "іи")])
def test_an_accent_takes_no_room(marked, plain):
    assert width(marked) == width(plain)


@pytest.mark.parametrize("sign", ["🎲", "✏️", "▶️", "⏱", "↩️", "1️⃣", "ℹ️", "🫜"])
def test_every_kind_of_emoji_gets_an_emojis_room(sign):
    assert width(sign) >= 22


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_label_of_the_settings_is_cut(language):
    for tokens, limit, on in product((None, 50), TIME_LIMITS, (True, False)):
        options = Options(3 if on else 1, tokens, hints=on, equal_turns=on, time_limit=limit)
        rows = settings.menu(options, False, 1, texts_for(language)).rows
        assert [each.label for row in rows for each in row if not fits(each.label, len(row))] == []


def test_a_long_name_is_shortened_no_more_than_it_must_be():
    assert shortened("❌ Anna", 2) == "❌ Anna"
    assert shortened("❌ Александра Петровна", 2) == "❌ Александр…"
    assert not fits("❌ Александра…", 2)


def test_a_toast_is_one_line_of_about_45_letters():
    assert fits_toast("Сейчас ходит Бабушка. Подождите немного!")
    assert not fits_toast("Сейчас ходит Бабушка. Подождите, пожалуйста, ещё")
    assert not fits_toast("Two\nlines")
