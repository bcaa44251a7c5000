import random
import re
from dataclasses import replace
from functools import partial
from statistics import mean

import pytest

from bot.screens.board import board
from bot.screens.board.frame import Frame
from bot.screens.board.keyboard import keyboard, whole_moves
from bot.screens.board.text import risk_in_words
from bot.screens.codec import decode
from bot.screens.texts import LANGUAGES, texts_for
from bot.screens.widths import fits
from rules import HARD, STANDARD, Turn, seeded_roll
from rules.table.apply import apply
from rules.table.events import TurnEnded
from rules.table.seats import Actor
from rules.table.state import Draft, Idle
from rules.turn import baking
from tests.bot.screens.boards import (
    allowed_by_the_rules,
    every_roll,
    reached_by_buttons,
    table_at,
    view_of,
)
from tests.rules.test_turn import position

variants = pytest.mark.parametrize("max_salt", [STANDARD, HARD])


def pictures(turn):
    """The plain board, and the picker with every die ticked, before and after each bake."""
    yield table_at(turn)
    for bakes in [(), *((pizza,) for pizza in turn.recipes() if len(turn.baked) < 4)]:
        left = baking(turn, *bakes).keepable
        picks = frozenset((face, place) for face in left for place in range(left[face]))
        yield table_at(turn, draft=Draft(bakes, picks, picker=True))


def check_layout(table, language):
    rows = board(view_of(table, language)).rows
    for row in rows:
        for button in row:
            assert fits(button.label, len(row)), button.label
            assert len(button.data.encode()) <= 64 - 2 * 14  # room for a game's and a roll's number
    if not table.draft.picker:
        signs = "".join(
            next(s for s in "✋✏💡🔔⏭🎲🍕" if s in b.label) for row in rows for b in row
        )
        assert re.fullmatch("(🎲{1,3}✋?|🍕)✏💡🔔?⏭?", signs), signs


@variants
def test_the_buttons_reach_what_the_rules_allow_and_nothing_else(max_salt):
    """A seeded sample; the soak tests walk every roll."""
    for turn in random.Random(1).sample(every_roll(max_salt), 80):
        assert reached_by_buttons(turn) == allowed_by_the_rules(turn), turn


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_board_has_more_than_three_moves_that_roll_on_or_a_cut_label(language):
    crowded = [position(roll) for roll in ("MCSTP***", "MMCCS***", "MMMCC***", "MMMM****")]
    crowded += [position("*" * 8, max_salt=HARD), position("MMMMCCCC"), position("MMMMMMM*")]
    for turn in crowded + random.Random(2).sample(every_roll(STANDARD) + every_roll(HARD), 150):
        for table in pictures(turn):
            check_layout(table, language)
            check_layout(replace(table, idle=Idle.SKIP), language)
            check_layout(replace(table, game=replace(table.game, tokens_left=2)), language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_label_ends_with_all_that_its_move_keeps(language):
    sample = random.Random(4).sample(every_roll(STANDARD) + every_roll(HARD), 300)
    for turn in [position("MCSPPP**"), position("MMMCC***"), *sample]:
        for move, button in whole_moves(view_of(table_at(turn), language)).items():
            if move.keep:
                assert re.search(f"(^| ){move.keep.emoji} (→ )?🎲$", button.label), button.label


@pytest.mark.parametrize(
    ("turn", "label"),
    [
        (position("MCSPPP**"), "🍕 Bake 🌶️, keep 🧂 🎲"),
        (position("CCCCSTP", baked="M"), "🍕 Bake 🧀🧀🧀🧀 → 🎲"),
        (position("SSSSTP", baked="MC"), "🍕 Bake and risk it 🎲"),
        (position("SSSST*", baked="MC"), "🍕 Bake and risk it, keep 🧂 🎲"),
    ],
)
def test_the_top_button_says_what_it_keeps_and_whether_it_is_a_gamble(turn, label):
    assert keyboard(view_of(table_at(turn)), Frame())[0][0].label == label


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_button_that_bakes_says_so_in_a_word_and_its_recipe_is_on_it_or_above(language):
    word = texts_for(language).text("🍕 Bake {dice}", dice="").split()[1]
    rare = [position("MMMMCCCC"), position("M*******"), position("PPP*", baked="MCST")]
    for turn in rare + random.Random(5).sample(every_roll(STANDARD) + every_roll(HARD), 300):
        table = table_at(turn)
        view = view_of(replace(table, game=replace(table.game, tokens_left=2)), language)
        shown = board(view)
        for move, button in whole_moves(view).items():
            assert (word in button.label) == bool(move.bake), button.label
            assert fits(button.label, 1), button.label
            for pizza in move.bake:
                assert (
                    pizza.dice.emoji
                    in button.label + shown.text.partition("\n🎲")[2].partition("\n")[2]
                )
        assert all(word in row[0].label for row in shown.rows if "✋" in row[0].label)


@pytest.mark.parametrize(
    ("roll", "labels"),
    [("MMMCCT**", ["🍕 Bake 🍄🍄🍄🧂"]), ("MCSTP***", ["🍕 🍄🧂🧂🧂", "🍕 🧀🧂🧂🧂"])],
)
def test_the_pickers_recipes_give_up_their_word_only_where_they_would_not_fit(roll, labels):
    table = table_at(position(roll), draft=Draft(picker=True))
    assert [each.label for each in board(view_of(table)).rows[0]] == labels


def test_one_line_starts_with_a_die_and_shows_the_dice_still_in_play():
    for turn in random.Random(3).sample(every_roll(STANDARD), 300):
        for table in pictures(turn):
            shown = [line for line in board(view_of(table)).body.split("\n") if line[:1] == "🎲"]
            left = table.drafted.rolled
            assert [line.replace(" ", "") for line in shown] == (
                [f"🎲{left.emoji}"] if left else []
            )


def test_dice_stuck_on_a_baked_topping_are_shown_as_such():
    body = board(view_of(table_at(position("MSTP*", baked="C", aside="CC")))).body
    assert "Stuck, and of no use: 🧀🧀" in body


@pytest.mark.parametrize(
    ("risk", "words"),
    [
        (0, "No risk at all."),
        (0.044, "Almost no risk."),
        (0.19, "🔥 1 time in 5 they all burn."),
        (0.58, "🔥 3 times in 5 they all burn."),
        (0.91, "🔥 9 times in 10 they all burn."),
        (1, "🔥 They are all sure to burn."),
    ],
)
def test_a_risk_is_said_as_a_child_would(risk, words):
    assert risk_in_words(risk, texts_for("en")) == words


def test_the_risk_is_that_of_the_top_button_with_what_it_leaves_set_aside():
    """Three pizzas and 🧀🌶️ set aside risk 0.656, where nothing set aside would risk 0.345."""
    body = board(view_of(table_at(position("TTTT", baked="MS", aside="CP")))).body
    assert body.endswith("2 times in 3 they all burn.")


def test_by_the_top_button_a_turn_takes_few_taps_on_few_buttons_and_scores_well():
    taps, buttons, tokens = [], [], []
    for number in range(60):
        dice = partial(seeded_roll, b"%d" % number)
        table = table_at(Turn().roll(dice(0, 8)))
        while table.game.turns < 6:
            view = view_of(table)
            shown = [button for row in keyboard(view, Frame()) for button in row]
            stops = view.stakes and view.stakes.tokens >= 3
            tapped = next(each for each in shown if "✋" in each.label) if stops else shown[0]
            table, events = apply(table, Actor(table.mover), decode(tapped.data).action, dice)
            taps.append(tapped)
            buttons.append(len(shown))
            tokens += [event.tokens for event in events if isinstance(event, TurnEnded)]
            if table.is_closed:
                break
    assert len(taps) / len(tokens) <= 5
    assert mean(buttons) <= 5
    assert mean(tokens) >= 2.65
