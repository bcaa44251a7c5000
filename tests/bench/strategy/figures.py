"""The exact figures that docs/strategy.md quotes."""

from collections.abc import Iterator

import numpy as np

from rules import Game, Turn
from rules.game import MAX_TOKENS
from rules.strategy.graph import Graph, graph
from rules.strategy.induction import Induction
from rules.strategy.outlook import chances
from rules.strategy.plan import for_the_win
from rules.strategy.position import ENDINGS, START
from rules.strategy.repertoire import PIZZAS, repertoire
from rules.strategy.standing import NOBODY, Standing
from tests.bench.strategy.report import RULE_NAMES, VARIANT_NAMES, heading, judge, show
from tests.rules.strategy.play import button_graph


def run() -> Iterator[bool]:
    for max_salt, name in VARIANT_NAMES.items():
        heading(f"The {name} variant")
        turn = graph(max_salt)
        show("positions in a turn", str(len(turn.numbers) - len(ENDINGS)))
        show("styles in the repertoire", str(len(repertoire(max_salt).styles)))
        show("expected tokens a turn", f"{_best(turn, PIZZAS):.3f}")
        show("  with the board's buttons alone", f"{_best(button_graph(max_salt), PIZZAS):.3f}")
        for aim in ENDINGS[2:]:
            show(f"chance of {aim} or more, playing for it", f"{_best(turn, aim <= PIZZAS):.2%}")
        for seats, tokens in (2, 11), (2, 20), (3, 30), (4, 40):
            start = for_the_win(Game.new(seats, tokens=tokens, max_salt=max_salt)).chances(START)
            by_seat = " ".join(f"{chance:.1%}" for chance in start)
            show(f"chances at the start: {seats} seats, {tokens} tokens", by_seat)
        every_move = Graph(max_salt, Turn.moves)
        gain = max(_gain_from_lesser_stops(max_salt, every_move, rule) for rule in RULE_NAMES)
        yield judge(
            "two players' gain from a stop that bakes less", f"{gain:.0e}", "0", gain < 1e-8
        )


def _best(turn: Graph, payoffs) -> float:
    return float(turn.best_turns(np.array([payoffs], float))[0] @ payoffs)


def _gain_from_lesser_stops(max_salt: int, every_move: Graph, equal_turns: bool) -> float:
    """The solver is only exact if the Stop button, which bakes all that it can, loses nothing."""
    free = Induction(2, MAX_TOKENS, NOBODY, every_move.best_turns, float, equal_turns)
    standings = (
        Standing(max_salt, (score, MAX_TOKENS - left - score), left, NOBODY, place)
        for left in range(1, MAX_TOKENS + 1)
        for score in range(MAX_TOKENS - left + 1)
        for place in ((0, 1) if equal_turns else (None,))
    )
    return max(abs(free.after_turn(each) - chances(each)).max() for each in standings)
