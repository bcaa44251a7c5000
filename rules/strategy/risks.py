"""Work out the table behind `rules.table.risk`, and print it as a Python module."""

import numpy as np

from rules.strategy.graph import graph
from rules.strategy.position import BUST, ENDINGS, Position
from rules.turn import STANDARD, VARIANTS

_HEAD = '''"""The least chance of a bust before the next pizza, from every position of a turn.

Do not edit. Written by: python -m rules.strategy.risks > rules/table/risk_table.py
"""

# A key is the dice set aside for each unbaked topping, the salts set aside, and the dice in hand.
# A value is the risk in the standard variant, and in the hard one.
RISKS: dict[tuple[tuple[int, ...], int, int], tuple[float, float]] = {'''


def source() -> str:
    """The text of `rules/table/risk_table.py`."""
    by_variant = [_risks(max_salt) for max_salt in VARIANTS]
    lines = [_HEAD]
    for position in sorted(by_variant[0], key=lambda each: (each.pizzas, each)):
        key = position.piles, position.salts, position.example(STANDARD).hand
        lines.append(f"    {key}: ({', '.join(f'{risks[position]:.9f}' for risks in by_variant)}),")
    return "\n".join([*lines, "}"])


def _risks(max_salt: int) -> dict[Position, float]:
    turn = graph(max_salt)
    # Row n plays for nothing but one more pizza than n.
    endings = turn.solve(np.triu(np.ones((len(ENDINGS), len(ENDINGS))), 1))
    return {
        node: float(endings[node.pizzas, number, BUST])
        for node, number in turn.numbers.items()
        if isinstance(node, Position)
    }


if __name__ == "__main__":
    print(source())
