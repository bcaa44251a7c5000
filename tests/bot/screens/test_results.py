from dataclasses import replace

import pytest

from bot.screens.board import board
from bot.screens.results import interlude, is_dramatic, last_result
from rules import Dice, Pizza
from rules.table import actions
from rules.table.apply import apply
from rules.table.seats import Actor, Level, Seat, Status
from rules.table.shortcuts import offered
from rules.table.state import Draft, Idle
from storage.saved import events
from storage.saved import table as saved
from tests.bot.screens.boards import FIVE, ROSTER, table_at, view_of
from tests.rules.test_turn import position

ANNA, BORIS, TIMER = Actor(0), Actor(1), Actor()
WARNING = "One more skip, and Anna is marked away."
AWAY = "💤 Anna is away. To come back, tap any button."


def after(turn, action=None, actor=ANNA, *, rolls="MMMMCSTP", tokens_left=20, **changes):
    """The table after this action, or after the top button."""
    table, script = table_at(turn, **changes), iter(rolls.split())
    table = replace(table, game=replace(table.game, tokens_left=tokens_left))
    action = action or actions.Play(offered(turn)[0])
    return apply(table, actor, action, lambda *_: Dice.parse(next(script))).table


def shown(table):
    return board(view_of(table)).body.split("\n")


@pytest.mark.parametrize(
    ("roll", "baked", "tokens_left", "words"),
    [
        ("SSSSTP", "MC", 20, "Anna takes 🍕🍕🍕"),
        ("TTTTP", "MCS", 20, "👏 Anna takes 🍕🍕🍕🍕"),
        ("PPPP", "MCST", 20, "🎉 Anna takes 🍕🍕🍕🍕🍕"),
        ("SSSSTP", "MC", 1, "Anna bakes 🍕🍕🍕, but only 1 token was left"),
    ],
)
def test_a_stop_is_one_line(roll, baked, tokens_left, words):
    table = after(position(roll, baked=baked), actions.Stop(), tokens_left=tokens_left)
    assert last_result(view_of(table)) == words
    assert is_dramatic(table.last_turn) == (len(baked) == 4)


def test_the_result_stands_in_place_of_the_plates_until_there_is_a_pizza_or_a_second_roll():
    table = after(position("SSSSTP", baked="MC"), actions.Stop())
    assert shown(table)[1:5] == ["17 tokens left", "", "Anna takes 🍕🍕🍕", ""]
    computer = replace(table, seats=(Seat(), Seat(level=Level.STEADY)))
    assert "Anna takes 🍕🍕🍕" in board(view_of(computer, roster=(ROSTER[0], None))).body
    drafted = replace(table, draft=Draft((Pizza.parse("MMMM"),), picker=True))
    top = actions.Play(offered(table.running.turn)[0])
    rolled = apply(table, BORIS, top, lambda *_: Dice.parse("CCSSTTP")).table
    for later in (drafted, rolled):
        assert shown(later)[3:5] == ["🍄 🧀 🌭 🍅 🌶️", "🍕 🍽️ 🍽️ 🍽️ 🍽️"]


def test_a_bust_shows_the_roll_the_reason_and_what_burnt():
    table = after(position("SSSSTP", baked="MC"), rolls="MMCCS MMMMCSTP")
    assert is_dramatic(table.last_turn)
    screen = interlude(view_of(table))
    assert not screen.rows
    assert screen.body.split("\n")[1:] == [
        *("🎲 🍄🍄🧀🧀🌭", "Those pizzas are baked already.", "Burnt: 🍕🍕🍕")
    ]
    assert "🔥 Anna goes bust, and burns 🍕🍕🍕" in shown(table)


def test_a_useless_last_die_gets_a_reason_of_its_own():
    table = after(position("TP", aside="MMCCSS"), rolls="P MMMMCSTP")
    assert interlude(view_of(table)).body.endswith("the last die, and it makes no pizza.")
    assert "🔥 Anna goes bust" in shown(table)


def test_the_fanfare_says_why_five_pizzas_took_three_tokens():
    body = interlude(view_of(after(position("PPPP", baked="MCST"), tokens_left=3))).body
    assert "FIVE PIZZAS" in body
    assert body.endswith("Anna bakes 🍕🍕🍕🍕🍕, but only 3 tokens were left")


@pytest.mark.parametrize(
    ("action", "actor", "why", "then"),
    [
        (actions.TimeUp(), TIMER, "⏰ Anna runs out of time.", WARNING),
        (actions.Skip(), BORIS, "⏭ Anna is skipped by the others.", WARNING),
        (actions.Leave(), ANNA, "🚪 Anna leaves the table.", AWAY),
    ],
)
@pytest.mark.parametrize(
    ("roll", "outcome"), [("SSTTPP", "Lost: 🍕🍕"), ("SSSSTP", "Taken: 🍕🍕🍕")]
)
def test_a_turn_ended_for_its_player_says_why_and_what_came_of_it(
    action, actor, why, then, roll, outcome
):
    table = after(position(roll, baked="MC"), action, actor, idle=Idle.SKIP)
    assert shown(table)[3:5] == [f"{why} {outcome}", then]
    assert events.load(events.dump(table.last_turn)) == table.last_turn


def test_a_second_skip_says_how_to_come_back():
    seats = (Seat(skips_running=1), Seat())
    table = after(position("MMCCSSTP"), actions.TimeUp(), TIMER, seats=seats)
    assert shown(table)[3:5] == ["⏰ Anna runs out of time.", AWAY]


def test_a_skip_that_was_saved_without_its_cause_is_still_told():
    ended = events.load('["turn",0,0,"skip",0,0,"M","CCSSTTP",true]')
    table = table_at(position("MMCCSSTP"), last_turn=ended)
    assert last_result(view_of(table)) == "⏭ Anna misses a turn. Lost: 🍕"


def test_nobody_is_warned_of_a_second_skip_who_has_no_turn_to_come():
    table = table_of_four()
    last_round = replace(table.game, tokens_left=0, equal_turns=True, starter=3)
    table = apply(replace(table, game=last_round), TIMER, actions.TimeUp(), eight_dice).table
    assert last_result(view_of(table, roster=FIVE[:4])) == "⏰ Аня runs out of time. Taken: 🍕🍕🍕"


def eight_dice(*_):
    return Dice.parse("MMCCSSTP")


def table_of_four(**changes):
    table = table_at(position("SSSSTP", baked="MC"), seats=(Seat(),) * 4, **changes)
    return replace(table, game=replace(table.game, scores=(0,) * 4))


def test_a_result_stays_on_the_board_when_those_who_follow_leave_before_they_move():
    def told():
        return last_result(view_of(saved.load(saved.dump(table)), roster=FIVE[:4])).split("\n")

    table, rolls = table_of_four(), map(Dice.parse, ("MMCCS", "MMCCSSTP"))
    top = actions.Play(offered(table.running.turn)[0])
    table = apply(table, ANNA, top, lambda *_: next(rolls)).table
    table = apply(table, BORIS, actions.Leave(), eight_dice).table
    table = apply(table, ANNA, actions.Remove(2, 0), eight_dice).table
    assert told() == [
        "🔥 Аня goes bust, and burns 🍕🍕🍕",
        "🚪 Бабушка leaves the table.",
        "🚫 Миша is removed from the game.",
    ]
    table = apply(table, TIMER, actions.TimeUp(), eight_dice).table
    assert told()[0] == "⏰ Дедушка runs out of time."


def test_a_result_is_no_longer_news_once_the_next_player_has_moved():
    table = after(position("SSSSTP", baked="MC"), actions.Stop(), rolls="MMCCSSTP")
    keep = actions.Play(offered(table.running.turn)[0])
    table = apply(table, BORIS, keep, lambda *_: Dice.parse("MCSTTP")).table
    table = apply(table, BORIS, actions.Leave(), eight_dice).table
    assert last_result(view_of(table)) == "🚪 Boris leaves the table."


@pytest.mark.parametrize(
    ("away", "line"),
    [
        ({2}, "💤 Миша is away. To come back, tap any button."),
        ({2, 3}, "💤 Away: Миша, Дедушка. To come back, tap any button."),
    ],
)
def test_the_board_says_how_to_come_back_for_as_long_as_somebody_is_away(away, line):
    table = table_of_four()
    assert "tap any button" not in board(view_of(table, roster=FIVE[:4])).body
    for seat in away:
        table = table.with_seat(seat, status=Status.AWAY)
    assert line in board(view_of(table, roster=FIVE[:4])).body.split("\n")
