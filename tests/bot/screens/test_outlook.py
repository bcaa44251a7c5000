"""Colour, the forecast, and what the board says for certain. Anna is to move."""

from dataclasses import replace

import pytest

from bot.screens.board import board
from bot.screens.screen import Style
from rules import HARD, Pizza
from rules.table.seats import Seat
from rules.table.state import Draft
from tests.bot.screens.boards import FIVE, table_at, view_of
from tests.rules.test_turn import position

FIRST = position("MMMMCSTP")
THIRD = position("SSSSTP", baked="MC")
FOURTH = position("TTTTP", baked="MCS")
LAST_IN_ROUND = {"equal_turns": True, "starter": 1}
FIRST_IN_ROUND = {"equal_turns": True, "starter": 0}


def screen(turn, scores, left, *, hints=True, draft=Draft(), **ending):  # noqa: B008
    table = table_at(turn, draft=draft)
    game = replace(table.game, scores=scores, tokens_left=left, **ending)
    return board(view_of(replace(table, game=game, options=replace(table.options, hints=hints))))


def said(*standing, **how):
    return screen(*standing, **how).body.split("\n")


def coloured(shown):
    return [(each.label[0], each.style) for row in shown.rows for each in row if each.style]


@pytest.mark.parametrize(
    ("turn", "scores", "left", "ending", "green"),
    [
        (FIRST, (0, 0), 20, {}, "🍕"),
        (THIRD, (0, 0), 20, {}, ""),
        (FOURTH, (0, 0), 20, {}, ""),
        (THIRD, (8, 8), 4, {}, "✋"),  # it makes sure of the win
        (FIRST, (12, 2), 6, {}, "🍕"),  # the win was sure already
        (THIRD, (12, 2), 6, {}, ""),
        (FIRST, (12, 7), 1, {}, "✋"),
        (FIRST, (7, 12), 1, {}, "✋"),  # no pizza can add a token
        (THIRD, (6, 10), 4, {}, ""),
        (THIRD, (9, 11), 0, LAST_IN_ROUND, "✋"),
        (THIRD, (8, 11), 0, LAST_IN_ROUND, ""),
        (FIRST, (8, 11), 1, LAST_IN_ROUND, "🍕"),
        (THIRD, (9, 9), 2, FIRST_IN_ROUND, ""),
    ],
)
def test_green_is_for_when_there_is_nothing_to_weigh(turn, scores, left, ending, green):
    assert coloured(screen(turn, scores, left, **ending)) == [(sign, Style.GREEN) for sign in green]
    assert coloured(screen(turn, scores, left, hints=False, **ending)) == []


@pytest.mark.parametrize(
    ("scores", "left", "ending", "outcome"),
    [
        ((0, 0), 20, {}, "Anna wins."),
        ((0, 3), 17, {}, "Boris wins."),
        ((0, 0), 20, FIRST_IN_ROUND, "it is a tie 🤝: Anna, Boris."),
    ],
)
def test_the_forecast_says_who_wins_after_a_stop(scores, left, ending, outcome):
    forecast = said(THIRD, scores, left, **ending)[-1]
    assert forecast == f"🔮 If nobody takes a risk, {outcome}"


@pytest.mark.parametrize(
    ("scores", "outcome"),
    [((0, 0, 0), "you all tie 🤝"), ((0, 3, 3), "it is a tie 🤝: Бабушка, Миша.")],
)
def test_a_forecast_of_a_tie_says_whose_it_is(scores, outcome):
    table = table_at(THIRD, seats=(Seat(),) * 3)
    table = replace(table, game=replace(table.game, scores=scores, tokens_left=18))
    assert board(view_of(table, roster=FIVE[:3])).body.endswith(f"takes a risk, {outcome}")


def test_a_usual_turn_of_the_hard_variant_is_two():
    """Were it three, they would tie."""
    assert said(position("CCCCSTP", baked="M", max_salt=HARD), (0, 0), 6)[-1].endswith("Anna wins.")


def test_there_is_no_forecast_without_a_real_choice_or_with_hints_off():
    for shown in (
        screen(FIRST, (0, 0), 20),
        screen(FOURTH, (0, 0), 20),
        screen(THIRD, (0, 0), 20, hints=False),
    ):
        assert "🔮" not in shown.body


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.parametrize(
    ("scores", "left", "ending", "certain"),
    [
        ((9, 8), 3, {}, "🏆 Stop now, and you win!"),
        ((7, 10), 3, {}, "🤝 Stop now, and it is a tie: Anna, Boris."),
        ((6, 11), 3, {}, "Stop now, and Boris wins."),
        ((7, 11), 2, LAST_IN_ROUND, "Stop now, and Boris wins."),
        ((8, 11), 0, LAST_IN_ROUND, "🤝 Stop now, and it is a tie: Anna, Boris."),
        ((8, 8), 4, {}, "🏆 Stop now, and nobody can catch you!"),
        ((7, 11), 2, FIRST_IN_ROUND, "Stop now, and you can never catch up."),
        ((8, 11), 1, FIRST_IN_ROUND, "Stopping now gives a tie at best."),
        ((12, 2), 6, {}, "🏆 Anna can no longer be caught!"),
        ((2, 12), 6, {}, "Anna can no longer win. Bake for fun!"),
        ((4, 10), 6, {}, "Anna can no longer win, but can tie."),
        ((2, 14), 4, FIRST_IN_ROUND, "Anna can no longer win. Bake for fun!"),
    ],
)
def test_what_is_certain_takes_the_forecasts_place(scores, left, ending, certain, hints):
    shown = said(THIRD, scores, left, hints=hints, **ending)
    assert certain in shown
    assert not any("🔮" in line for line in shown)


def test_what_the_last_round_asks_for_counts_down():
    def needed(turn, **how):
        shown = said(turn, (8, 11), 0, **LAST_IN_ROUND, **how)
        return shown[2 : shown.index("")]

    baked_in_picker = Draft((Pizza.parse("TTTT"),), picker=True)
    assert needed(FIRST) == [
        "To win: this one and 🍕🍕🍕 more",
        "To tie: this one and 🍕🍕 more",
    ]
    assert needed(position("MMCCSSTP")) == ["To win: 🍕🍕🍕🍕 more", "To tie: 🍕🍕🍕 more"]
    assert needed(position("MMMMCCCC"))[0] == "To win: these two and 🍕🍕 more"
    assert needed(THIRD) == ["To win: this one and 🍕 more", "To tie: this pizza is enough"]
    assert needed(FOURTH) == ["To win: this pizza is enough"]
    assert needed(FOURTH, draft=baked_in_picker) == ["That is enough for the lead!"]


def test_no_pizza_is_asked_for_that_the_dice_left_cannot_make():
    stuck = position("SSSS", baked="MC", aside="CC")
    assert said(stuck, (7, 11), 0, **LAST_IN_ROUND)[2:4] == [
        *("Anna can no longer win. Bake for fun!", "")
    ]
