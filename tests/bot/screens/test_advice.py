from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.demo.standin.world.message import utf16_length
from bot.screens import advice
from bot.screens.texts import LANGUAGES, texts_for
from rules import Dice, Face, Pizza
from rules.record import End
from rules.strategy.advice import advise
from rules.strategy.values import Account, Advice, Mistake, Option, Review, TurningPoint
from rules.table.state import Draft
from tests.bot.screens.boards import table_at, view_of
from tests.rules.test_turn import move, position

EN = texts_for("en")


def hint(turn, best, *, draft=Draft(), t=EN, exact=True):  # noqa: B008
    option, other = Option(best, 0.624), Option(move(keep="*"), 0.597)
    found = Advice(option, other, Option(move(stop=True), 0.55), option, exact)
    return advice.hint(found, view_of(table_at(turn, draft=draft), t.language), t)


def test_a_hint_names_the_best_button_and_weighs_stopping_against_rolling():
    assert hint(position("MCCCS***"), move("CCC*", "**")).splitlines() == [
        "💡 The best button:",
        "🍕 Bake 🧀, keep 🧂🧂 🎲",
        "",
        "Chance to win: 62%",
        "Stopping: 55% · rolling on: 62%",
    ]


def solved(turn, scores, tokens_left, **more):
    table = table_at(turn)
    game = replace(table.game, scores=scores, tokens_left=tokens_left, **more)
    return advice.hint(advise(game), view_of(replace(table, game=game)), EN).splitlines()


def test_a_hint_gives_the_chance_of_the_risk_button_itself():
    said = solved(position("SP*", baked="MTP", aside="**"), (7, 7), 6)
    assert said[1] == "✋ Bake and take 4 tokens"
    assert said[-1] == "Stopping: 100% · rolling on: 41%"


@pytest.mark.parametrize(("scores", "aim"), [((2, 9), "tokens"), ((3, 9), "a tie")])
def test_a_hint_gives_no_chance_of_winning_to_one_who_has_none(scores, aim):
    said = solved(position("MMMMCSTP"), scores, 6)
    assert said[2:] == ["", f"You can no longer win, so this plays for {aim}."]


@pytest.mark.parametrize(
    ("best", "words"),
    [
        (move("CCC*"), "untick 🍄 and roll"),
        (move("CCC*", "M"), "roll"),
        (move("CCC*", "**"), "untick 🍄, keep 🧂🧂 and roll"),
    ],
)
def test_a_hint_says_to_untick_a_die_that_its_move_rolls(best, words):
    draft = Draft((Pizza.parse("CCC*"),), frozenset({(Face.MUSHROOM, 0)}), picker=True)
    assert hint(position("MCCCS***"), best, draft=draft).splitlines()[0] == f"💡 Best: {words}"


@pytest.mark.parametrize(
    ("keep", "second", "draft", "last_line"),
    [
        ("MM", 0.191, Draft(), "Chance to win: 19%"),
        ("MM", 0.18, Draft(), "Next best button: 18%"),
        ("MMT", 0.18, Draft(), "Without ✏️: 18%"),
        ("MM", 0.18, Draft(picker=True), "Chance to win: 19%"),
    ],
)
def test_a_hint_gives_the_chance_of_another_button_if_it_is_in_sight_and_worse(
    keep, second, draft, last_line
):
    best, other = Option(move(keep=keep), 0.194), Option(move(keep="CC"), second)
    view = view_of(table_at(position("MMCCSSTP"), draft=draft))
    assert advice.hint(Advice(best, other, None, None, True), view, EN).endswith(last_line)


def test_a_hint_names_no_next_best_chance_when_another_button_is_as_good_as_the_best():
    said = solved(position("MCCS", aside="MMSS"), (0, 3), 17)
    assert said[2:] == ["", "Chance to win: 31%"]


@pytest.mark.parametrize(
    ("scores", "left", "last_line"),
    [
        ((6, 10), 4, "You can no longer win, so this plays for a tie."),
        ((8, 7), 7, "A tie is half a win."),
        ((9, 6), 5, "Stopping: 100%"),
        ((0, 0), 20, "Stopping: 67%"),
    ],
)
def test_a_hint_says_what_a_tie_is_worth_when_one_is_near(scores, left, last_line):
    assert solved(position("SSSSTP", baked="MC"), scores, left)[-1].startswith(last_line)


@pytest.mark.parametrize(
    ("scores", "worth"), [((9, 12), "half a win"), ((9, 12, 12), "a share of a win")]
)
def test_in_the_last_round_a_hint_says_what_a_tie_is_worth(scores, worth):
    said = solved(position("SSSSTP", baked="MC"), scores, 0, equal_turns=True, starter=1)
    assert said[-1] == f"A tie is {worth}."


def test_a_hint_says_nothing_of_a_tie_when_no_chance_that_it_shows_is_in_doubt():
    table = table_at(position("SSSSTP", baked="MC"))
    game = replace(table.game, scores=(12, 12), tokens_left=0, equal_turns=True, starter=1)
    sure = Option(move("SSSS", stop=True), 1.0)
    said = advice.hint(Advice(sure, None, sure, None, True), view_of(replace(table, game=game)), EN)
    assert said.endswith("Chance to win: 100%")


def test_a_hint_says_when_it_takes_the_picker_and_when_it_is_an_estimate():
    said = hint(position("MCCCS***"), move("CCC*", "MS**"), exact=False)
    assert said.startswith("💡 Best: tap ✏️, then bake 🧀🧀🧀🧂, keep 🍄🌭🧂🧂 and roll\n")
    assert "Chance to win: ≈62%" in said


@pytest.mark.parametrize(
    ("best", "words"),
    [
        (move("CCC*"), "roll"),
        (move("CCC*", "M**"), "keep 🍄🧂🧂 and roll"),
        (move("M***"), "tap ↩️, then bake 🍄🧂🧂🧂 and roll"),
    ],
)
def test_in_the_picker_a_hint_names_only_what_is_left_to_do(best, words):
    said = hint(position("MCCCS***"), best, draft=Draft((Pizza.parse("CCC*"),), picker=True))
    assert said.splitlines()[0] == f"💡 Best: {words}"


def test_only_a_certainty_is_shown_as_one_and_a_bound_takes_no_second_sign():
    def chance(win, exact=True):
        found = Advice(Option(move(keep="M"), win), None, None, None, exact)
        return advice.hint(found, view_of(table_at(position("MCCCS***"))), EN).split()[-1]

    assert [chance(win) for win in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
    assert [chance(win, exact=False) for win in (0.001, 0.5, 0.999)] == ["<1%", "≈50%", ">99%"]


def test_a_players_own_review_speaks_in_sentences_and_shows_the_roll_that_it_means():
    moves = move("SSSS"), move("SSSS", stop=True)
    slip = Mistake(4, Dice(), Dice.parse("SSSSTP"), *moves, 0.2, 0.6, 0.4)
    assert advice.luck(Account(0.66, -0.4, -0.3, 0.04, 0.0, 0.0, slip), EN).splitlines() == [
        "The dice were against you.",
        "On 🌭🌭🌭🌭🍅🌶️ it was better to bake 🌭🌭🌭🌭 and stop: a 60% chance to win, not 40%.",
    ]
    assert advice.luck(Account(0.66, 0.3, 0.0, 0.04, 0.0, 1.0, None), EN).splitlines() == [
        "The dice were on your side.",
        "You made no real mistakes. Well played!",
    ]


def test_a_players_own_review_shows_the_dice_that_were_set_aside_too():
    moves = move(keep="M"), move("CC**")
    slip = Mistake(4, Dice.parse("CC"), Dice.parse("MP**"), *moves, 0.2, 0.6, 0.4)
    said = advice.luck(Account(0.66, -0.4, -0.3, 0.04, 0.0, 0.0, slip), EN)
    assert "With 🧀🧀 set aside and 🍄🌶️🧂🧂 rolled, it was better to bake 🧀🧀🧂🧂" in said


def test_somebody_who_had_no_turn_is_not_praised_for_it():
    idle = Account(0.2, -0.2, 0.0, 0.0, 0.0, 0.0, None, has_moved=False)
    assert advice.luck(idle, EN) == "You made no move in this game, so there is nothing to review."


@pytest.mark.parametrize(
    ("mover", "end", "said"),
    [
        (0, End.STOP, "shaded: Anna takes 🍕.\nAnna:"),
        (None, End.STOP, "shaded.\nAnna:"),
        (1, End.STOP, "shaded.\nAnna:"),
        (1, End.BUST, "shaded.\nAnna:"),
    ],
)
def test_the_turning_point_names_only_who_gained(mover, end, said):
    record = SimpleNamespace(turns=[SimpleNamespace(end=end, tokens=1)])
    found = Review((), TurningPoint(0, mover, 0, 0.03, 0.97), (), exact=True)
    screen = advice.review(view_of(table_at(position("MCCCS***"))), record, found, b"")
    assert screen.body.endswith(f"{said} the chance to win goes from 3% to 97%.")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_alerts_fit_in_200_characters(language):
    t = texts_for(language)
    ticks = frozenset({(Face.PEPPER, 0), (Face.TOMATO, 0)})
    drafted = Draft((Pizza.parse("PP**"),), ticks, picker=True)
    for best in (move("PPPP", "TT**"), move("TT** PPPP"), move("TT** PPPP", stop=True)):
        said = hint(position("TTPPPP**"), best, draft=drafted, t=t, exact=False)
        said += "\n" + t.text("A tie is a share of a win.")
        slip = Mistake(99, Dice.parse("PP"), Dice.parse("TTPP**"), best, best, 0.55, 0.999, 0.44)
        account = Account(0.125, 1.5, -1.25, 1.125, -0.5, 1.0, slip)
        assert utf16_length(said) <= 200
        assert utf16_length(advice.luck(account, t)) <= 200
