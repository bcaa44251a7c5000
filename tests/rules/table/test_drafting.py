import pytest

from rules import Face
from rules.table import actions
from rules.table.apply import apply
from rules.table.refusal import Refusal
from rules.table.seats import Actor
from tests.bot.screens.boards import table_at
from tests.rules.test_turn import position


@pytest.mark.parametrize(
    ("face", "place", "is_there"),
    [(Face.CHEESE, 2, True), (Face.CHEESE, 3, False), (Face.CHEESE, -1, False)],
)
def test_only_a_die_that_is_on_the_table_can_be_ticked(face, place, is_there):
    table = table_at(position("MCCCS***"))
    outcome = apply(table, Actor(0), actions.Toggle(face, place), None)
    if is_there:
        assert outcome.table.draft.picks == {(face, place)}
    else:
        assert outcome is Refusal.MISSING_DICE
