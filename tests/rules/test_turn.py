import json
from pathlib import Path

import pytest

from rules import HARD, STANDARD, Dice, Fault, IllegalMove, Move, Pizza, Turn
from rules.turn import fullest_stop

VECTORS = Path(__file__).parent / "vectors"
# The turn that comes with the house rules: roll, bake, keep, and what is set aside afterwards.
WORKED_EXAMPLE = [
    ("MCCCS***", "CCC*", "MS**", "MS**"),
    ("CCP", "", "P", "MSP**"),
    ("MT", "MM**", "T", "STP"),
    ("MCS", "", "S", "SSTP"),
    ("ST", "", "S", "SSSTP"),
    ("*", "SSS*", "", "TP"),
    ("TP*", "", "P*", "TPP*"),
    ("P", "PPP*", "", "T"),
    ("P**", "", "**", "T**"),
    ("*", "T***", "", ""),
]


def position(roll, baked="", aside="", max_salt=STANDARD):
    return Turn(max_salt, frozenset(Dice.parse(baked)), Dice.parse(aside)).roll(Dice.parse(roll))


def move(bake="", keep="", stop=False):
    return Move([Pizza.parse(pizza) for pizza in bake.split()], Dice.parse(keep), stop)


def test_the_worked_example_bakes_five_pizzas():
    turn = Turn()
    for roll, bake, keep, aside in WORKED_EXAMPLE:
        assert not turn.is_over
        turn = turn.roll(Dice.parse(roll)).play(move(bake, keep))
        assert str(turn.aside) == aside
    assert turn.is_over
    assert len(turn.baked) == 5


def test_the_hard_variant_refuses_rolls_three_and_ten_of_the_example():
    turn, refused = Turn(), []
    for number, (roll, bake, keep, _) in enumerate(WORKED_EXAMPLE, 1):
        hard = Turn(HARD, turn.baked, turn.aside).roll(Dice.parse(roll))
        if move(bake, keep) not in hard.moves() and move(bake, stop=True) not in hard.moves():
            refused.append(number)
        turn = turn.roll(Dice.parse(roll)).play(move(bake, keep))
    assert refused == [3, 10]


def test_every_line_of_the_move_vectors():
    lines = (VECTORS / "moves.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 300
    for case in map(json.loads, lines):
        turn = position(case["roll"], case["baked"], case["aside"], case["max_salt"])
        after = [turn.play(each) for each in turn.moves()]
        onward = {(str(Dice.of(t.baked)), str(t.aside)) for t in after if not t.is_over}
        assert onward == set(map(tuple, case["onward"])), case
        assert {len(t.baked) for t in after if t.is_over} == set(case["stop"]), case
        assert turn.is_bust == (not after), case


@pytest.mark.parametrize(
    ("turn", "played", "fault"),
    [
        (position("MCCCS***"), move(), Fault.NOTHING_KEPT),
        (position("MCCCS***"), move(keep="MCCCS***"), Fault.EMPTY_HAND),
        (position("MCCCS***"), move(keep="M", stop=True), Fault.NOTHING_BAKED),
        (position("MCCCS***"), move(keep="T"), Fault.MISSING_DICE),
        (position("MCCCS***"), move("CCCC"), Fault.MISSING_DICE),
        (position("MCCCS***"), move("CCC*", "***"), Fault.MISSING_DICE),
        (position("MCCCS***"), move("CC**", "C"), Fault.ALREADY_BAKED),
        (position("CCCCCCCC"), move("CCCC CCCC"), Fault.ALREADY_BAKED),
        (position("MCCCS***", max_salt=HARD), move("CC**"), Fault.TOO_SALTY),
        (Turn(), move(keep="M"), Fault.ROLL_FIRST),
        (Turn(stopped=True), move(keep="M"), Fault.TURN_OVER),
    ],
)
def test_an_illegal_move_names_its_fault(turn, played, fault):
    with pytest.raises(IllegalMove) as refusal:
        turn.play(played)
    assert refusal.value.fault is fault


@pytest.mark.parametrize(
    ("turn", "fault"),
    [
        (Turn(), Fault.WRONG_DICE_COUNT),
        (position("MCCCS***"), Fault.MOVE_FIRST),
        (Turn(stopped=True), Fault.TURN_OVER),
    ],
)
def test_an_illegal_roll_names_its_fault(turn, fault):
    with pytest.raises(IllegalMove) as refusal:
        turn.roll(Dice.parse("MM"))
    assert refusal.value.fault is fault


@pytest.mark.parametrize("text", ["****", "CCC", "CCCCC", "MCC*", ""])
def test_other_dice_are_no_pizza(text):
    with pytest.raises(IllegalMove, match="four dice"):
        Pizza.parse(text)


def test_set_aside_dice_go_into_a_pizza_before_rolled_ones():
    turn = position("CC*MT", aside="CC*").play(move("CCC*", keep="*"))
    assert str(turn.aside) == "*"


def test_a_pizza_from_set_aside_dice_alone_counts_as_a_bake():
    assert position("M", baked="M", aside="CCCCTT").play(move("CCCC", stop=True)).is_over


def test_a_last_die_that_allows_no_bake_is_a_bust():
    assert position("*", aside="MMCCSST", max_salt=HARD).is_bust


def test_the_fullest_stop_bakes_all_that_it_can_whatever_was_begun():
    stop = fullest_stop(position("MMMMCC**"), (Pizza.parse("MM**"),))
    assert stop == move("MMMM CC**", stop=True)


def test_the_fullest_stop_keeps_the_pizza_that_was_begun():
    assert fullest_stop(position("MCCCS***"), (Pizza.parse("S***"),)) == move("S***", stop=True)
