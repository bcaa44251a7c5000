import pytest

from bot.cli import parser
from bot.screens.texts import LANGUAGES


def language_for(text):
    return parser().parse_args(["demo", "--language", text]).language


def test_a_language_that_we_lack_stops_nothing_and_those_that_we_have_are_named(capsys):
    assert language_for("tlh") is None
    assert capsys.readouterr().err == f"There is no language 'tlh', only {', '.join(LANGUAGES)}.\n"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_of_the_bot_can_be_asked_for(language):
    assert language_for(language) == language


@pytest.mark.parametrize("text", ["RU", "ru-RU", "ru_RU.UTF-8", "russian"])
def test_a_language_may_be_spelt_as_the_first_release_allowed(text):
    assert language_for(text) == "ru"


def test_an_empty_language_leaves_the_choice_to_the_browser():
    assert language_for("") is None
