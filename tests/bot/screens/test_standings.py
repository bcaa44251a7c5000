import pytest

from bot.demo.standin.world.message import utf16_length
from bot.screens import standings
from bot.screens.texts import LANGUAGES, texts_for
from rules.table.results import Badge
from storage.players import Player
from storage.standings import Stats

FIGURES = Stats(1000, 1000, 5, 1000, 1000)


def profiles(count, badges, language="en"):
    found = [standings.Profile(Player(1, 101, "W" * 32), FIGURES, FIGURES, badges)] * count
    return standings.stats(found, None, {1: "W" * 32}, texts_for(language))


def test_each_badge_is_shown_as_earned_or_as_still_to_earn():
    (screen,) = profiles(1, [Badge.COMEBACK])
    earned, to_earn = screen.body.split("Badges still to earn")
    for badge in Badge:
        line = standings.badge_line(badge, texts_for("en"))
        assert (line in earned, line in to_earn) == (badge is Badge.COMEBACK, line not in earned)
    assert "still to earn" not in profiles(1, list(Badge))[0].body


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_figures_of_many_guests_fit_their_messages(language):
    assert all(utf16_length(each.body.striptags()) <= 4096 for each in profiles(20, [], language))
