import random
from dataclasses import replace

import pytest

from bot.screens.board import board
from bot.screens.board.keyboard import keyboard
from bot.screens.texts import LANGUAGES
from bot.screens.widths import fits
from rules import HARD, STANDARD
from rules.table.shortcuts import quick_bakes, quick_keeps
from rules.table.state import Draft, Idle
from tests.bot.screens.boards import (
    allowed_by_the_rules,
    every_roll,
    reached_by_buttons,
    table_at,
    view_of,
)
from tests.rules.test_turn import position

SIGNS = "🙋▶🤖🎲🍕✋✏🔁"
variants = pytest.mark.parametrize("max_salt", [STANDARD, HARD])


def pictures(turn):
    """The plain board, the picker with every die ticked, and each after a bake."""
    for bakes in [(), *((pizza,) for pizza in turn.recipes() if len(turn.baked) < 4)]:
        table = table_at(turn, draft=Draft(bakes))
        left = table.drafted.keepable
        picks = frozenset((face, place) for face in left for place in range(left[face]))
        yield table
        yield replace(table, draft=Draft(bakes, picks, picker=True))


def check_layout(table, language):
    rows = keyboard(view_of(table, language))
    assert len(rows) <= 6
    for row in rows:
        for button in row:
            assert fits(button.label, len(row)), button.label
            assert sum(sign in button.label for sign in SIGNS) <= 1, button.label
            assert len(button.data.encode()) <= 64 - 2 * 9  # room for a long game and roll number
    assert any("🎲" in button.label or "🍕" in button.label for row in rows for button in row)


@variants
def test_the_buttons_reach_what_the_rules_allow_and_nothing_else(max_salt):
    """A seeded sample; the soak tests walk every roll."""
    for turn in random.Random(1).sample(every_roll(max_salt), 80):
        assert reached_by_buttons(turn) == allowed_by_the_rules(turn), turn


@variants
def test_every_roll_that_is_no_bust_has_a_one_tap_move_and_each_is_legal(max_salt):
    for turn in every_roll(max_salt):
        keeps = quick_keeps(turn)
        assert keeps or quick_bakes(turn), turn
        assert all(keep <= turn.keepable and keep != turn.rolled for keep in keeps), turn


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_board_has_more_than_six_rows_or_a_cut_label(language):
    crowded = [position(roll) for roll in ("MCSTP***", "MMCCS***", "MMMCC***", "MMMM****")]
    for turn in crowded + random.Random(2).sample(every_roll(STANDARD) + every_roll(HARD), 700):
        for table in pictures(turn):
            check_layout(table, language)
            check_layout(replace(table, idle=Idle.SKIP), language)


def test_one_line_starts_with_a_die_and_shows_the_dice_still_in_play():
    for turn in random.Random(3).sample(every_roll(STANDARD), 300):
        for table in pictures(turn):
            shown = [line for line in board(view_of(table)).body.split("\n") if line[:1] == "🎲"]
            left = table.drafted.rolled
            assert shown == ([f"🎲 {left.emoji}"] if left else [])


@pytest.mark.parametrize(
    ("turn", "keeps"),
    [
        (position("MCCCS***"), ["CCC***", "M***", "S***", "***"]),
        (position("CC*", aside="MMSST"), ["C*", "*"]),
        (position("**", aside="MMSSTP"), ["*"]),
        (position("MCCCS***", max_salt=HARD), ["CCC", "M", "S", "*"]),
        (position("MCCCS**", aside="*", max_salt=HARD), ["CCC", "M", "S"]),
        (position("CCCC**", baked="C", aside="*", max_salt=HARD), ["*"]),
    ],
)
def test_the_one_tap_keeps_follow_the_fixed_rule(turn, keeps):
    assert [str(keep) for keep in quick_keeps(turn)] == keeps


def test_bakes_show_their_salts_cheapest_first():
    first_row = keyboard(view_of(table_at(position("MCCCS***"))))[0]
    assert [button.label for button in first_row] == ["🍕 🧀+🧂", "🍕 🍄+3🧂", "🍕 🌭+3🧂"]


def test_dice_stuck_on_a_baked_topping_are_shown_as_such():
    body = board(view_of(table_at(position("MSTP*", baked="C", aside="CC")))).body
    assert "Stuck aside: 🧀🧀" in body
