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
from tests.bench.strategy.report import VARIANT_NAMES, heading, judge, show
from tests.rules.strategy.play import button_graph


def run() -> Iterator[bool]:
    for max_salt, name in VARIANT_NAMES.items():
        heading(f"The {name} variant")
        turn = graph(max_salt)
        show("positions in a turn", str(len(turn.numbers) - len(ENDINGS)))
        show("styles in the repertoire", str(len(repertoire(max_salt).styles)))
        show("expected tokens a turn", f"{_best(turn, PIZZAS):.3f}")
        show("  with the one-tap buttons alone", f"{_best(button_graph(max_salt), PIZZAS):.3f}")
        for aim in ENDINGS[2:]:
            show(f"chance of {aim} or more, playing for it", f"{_best(turn, aim <= PIZZAS):.2%}")
        for seats, tokens in (2, 11), (2, 20), (3, 30), (4, 40):
            start = for_the_win(Game.new(seats, tokens=tokens, max_salt=max_salt)).chances(START)
            by_seat = " ".join(f"{chance:.1%}" for chance in start)
            show(f"chances at the start: {seats} seats, {tokens} tokens", by_seat)
        gain = _gain_from_lesser_stops(max_salt)
        yield judge(
            "two players' gain from a stop that bakes less", f"{gain:.0e}", "0", gain < 1e-9
        )


def _best(turn: Graph, payoffs) -> float:
    return float(turn.best_turns(np.array([payoffs], float))[0] @ payoffs)


def _gain_from_lesser_stops(max_salt: int) -> float:
    """The solver is only exact if the Stop button, which bakes all that it can, loses nothing."""
    free = Induction(2, MAX_TOKENS, NOBODY, Graph(max_salt, Turn.moves).best_turns, float)
    standings = (
        Standing(max_salt, (score, MAX_TOKENS - left - score), left)
        for left in range(1, MAX_TOKENS + 1)
        for score in range(MAX_TOKENS - left + 1)
    )
    return max(abs(free.after_turn(each) - chances(each)).max() for each in standings)
