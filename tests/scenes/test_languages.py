"""The list of languages, made as long as it may ever need to be."""

from dataclasses import replace

import pytest

from bot.screens import languages
from bot.screens.heights import VISIBLE, height
from bot.screens.screen import Screen
from bot.screens.texts import LANGUAGES, texts_for
from bot.screens.widths import fits
from tests.stage import signed

THIRTY = (*(f"x{number}" for number in range(29)), "ru")


@pytest.fixture(autouse=True)
def thirty_languages(monkeypatch):
    def invented(code):
        english = texts_for("en")
        named = replace(english, language=code, _forms={"English": [f"Language {code}"]})
        return texts_for(code) if code in LANGUAGES else named

    monkeypatch.setattr(languages, "LANGUAGES", THIRTY)
    monkeypatch.setattr(languages, "texts_for", invented)


@pytest.mark.parametrize(
    ("command", "path", "follows"),
    [
        ("/newgame", "🤖 🤖 🤖 🤖 🤖 🤖 🤖 ⚙️ 🌐", "🌐 На каком языке"),
        ("/settings", "🌐", "⚙️ Настройки"),
        ("/start", "🌐", "🍕 Пицца-марафон"),
        ("/language", "", None),
    ],
)
async def test_thirty_languages_fit_a_small_phone_and_each_can_be_chosen(
    group, anna, command, path, follows
):
    await anna.says(command)
    for label in path.split():
        await anna.taps(label)
    offered = []
    for part in ("1/3", "2/3", "3/3"):
        rows = group.board.rows
        assert height(Screen(group.board.text, rows)) <= VISIBLE
        assert all(fits(button.text, len(row)) for row in rows for button in row)
        offered += [label for label in group.labels if label.startswith(("Language", "Рус"))]
        await anna.taps(part)
    assert len(offered) == len(set(offered)) == 30
    await anna.plays("➡️ ➡️")
    assert await anna.taps("Русский")
    assert [each.text[: len(follows or "")] for each in group.said] == (
        [follows] if follows else []
    )
    assert "Правила" in await anna.says("/rules")


async def test_an_onlooker_cannot_turn_the_players_list(group, anna, boris, vera):
    await group.start_game(anna, boris)
    await anna.says("/language")
    assert await vera.taps("➡️") == "Only a player or a chat admin can do that"
    assert signed(group.board, "1/3")
