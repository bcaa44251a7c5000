import json
from pathlib import Path

import pytest

from rules import Dice, Turn
from rules.strategy import risks
from rules.table import risk_table
from rules.table.risk import risk
from tests.rules.test_turn import VECTORS, position


def test_every_risk_vector_is_matched():
    lines = (VECTORS / "risk.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        baked, aside = frozenset(Dice.parse(case["baked"])), Dice.parse(case["aside"])
        found = risk(Turn(case["max_salt"], baked, aside))
        assert found == pytest.approx(case["risk"], abs=1e-8), case


def test_the_table_is_what_its_command_writes():
    assert Path(risk_table.__file__).read_text(encoding="utf-8") == risks.source() + "\n"


@pytest.mark.parametrize("turn", [position("MCCCS***"), Turn(stopped=True)])
def test_only_a_turn_that_is_about_to_roll_has_a_risk(turn):
    with pytest.raises(ValueError, match="about to roll"):
        risk(turn)
