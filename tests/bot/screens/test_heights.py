from dataclasses import replace

import pytest

from bot.screens import pages
from bot.screens.board import board, text
from bot.screens.heights import LINE, VISIBLE, height
from bot.screens.lobby.front import Surroundings, lobby
from bot.screens.screen import Screen, folded, lines
from bot.screens.texts import LANGUAGES, texts_for
from rules.table.state import Page
from tests.bot.screens.boards import FIVE, tables_of_five, view_of

RULES_CARD = 288


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_board_or_picker_of_five_seats_outgrows_the_screen(language):
    boards = [board(view_of(table, language, FIVE)) for table in tables_of_five(4)[::3]]
    assert [each.text for each in boards if height(each) > VISIBLE] == []


def test_a_board_never_gives_up_the_scores_or_the_last_result():
    for table in tables_of_five(4)[::3]:
        if not table.draft.picker:
            view = view_of(table, "ru", FIVE)
            shown = board(view).body
            assert shown.startswith(text.standing(view))
            assert (text.news(view) or "") in shown


def test_the_lines_that_say_the_least_go_before_any_other():
    """They are the dice that are no longer needed, and a risk that the green button denies."""
    dropped = set()
    for table in tables_of_five(4):
        view = view_of(table, "ru", FIVE)
        shown = board(view).body
        least = {"spent": text.spent(view)}
        if view.stakes and view.stakes.plainly_roll and not table.draft.picker:
            least["risk"] = text.risk_in_words(view.stakes.risk, view.t)
        for name, line in least.items():
            if line and line in shown:
                assert "\n\n" in shown
            elif line and "\n\n" in shown:
                dropped.add(name)
    assert dropped == {"spent", "risk"}


def test_a_folded_quote_takes_three_lines_and_a_long_word_is_broken():
    def extra_lines(body):
        return (height(Screen(lines(body, "."))) - height(Screen(lines(".")))) / LINE

    assert extra_lines(folded(lines(*"abcdefgh"))) == 3
    assert extra_lines("W" * 32) == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_private_welcome_is_seen_whole(language):
    """A private chat has no line for the sender's name."""
    assert RULES_CARD + height(pages.hello("bot", True, texts_for(language))) - LINE <= VISIBLE


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_page_of_a_lobby_of_five_outgrows_the_screen(language):
    around = Surroundings(starter=1, by_lot=True, known_guests=(), anyone_to_invite=True)
    for page in Page:
        table = replace(tables_of_five(4)[0], game=None, page=page)
        assert height(lobby(view_of(table, language, FIVE), around)) <= VISIBLE, page
