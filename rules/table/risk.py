"""What rolling on risks. It is looked up, so that a board never waits for the solver."""

from rules.dice import TOPPINGS, Face
from rules.table.risk_table import RISKS
from rules.turn import VARIANTS, Turn


def risk(turn: Turn) -> float:
    """The least chance of a bust before the next pizza, for a turn that is about to roll."""
    piles = sorted(turn.aside[topping] for topping in TOPPINGS if topping not in turn.baked)
    by_variant = RISKS.get((tuple(piles), turn.aside[Face.SALT], turn.hand))
    if by_variant is None or turn.rolled or turn.is_over:
        raise ValueError(f"no turn is about to roll from {turn}")
    return by_variant[VARIANTS.index(turn.max_salt)]
