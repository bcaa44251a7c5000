"""The best play for the rest of a turn, and what every point of it is worth."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from rules.game import Game
from rules.strategy.choices import Choice
from rules.strategy.graph import Floats, graph
from rules.strategy.outlook import after_turn, is_exact
from rules.strategy.position import Node
from rules.strategy.standing import TOKEN_WORTH, takings
from rules.turn import Turn

# Two moves are nearly equal if they differ by less than this share of what the turn has at stake.
WINNING_TOLERANCE = 0.002
TOKENS_TOLERANCE = 0.01
# An estimate cannot tell tiny chances apart, so there a token outweighs them.
_ESTIMATED_TOKEN_WORTH = 1e-4
# The last digits of a sum of floats differ from one processor to another. Chances are rounded well
# short of them, so that a certainty is exactly 0 or 1 and a half is exactly a half. Estimates are
# kept in 32 bits, and so have fewer digits to trust.
_EXACT_DECIMALS, _ESTIMATED_DECIMALS = 9, 5
# For the same reason, moves whose worths differ by less than this are equal.
_NOISE = 1e-14


class Plan:
    """Best play for `payoffs`, which say what 0 to 5 pizzas are worth to the mover."""

    def __init__(self, max_salt: int, payoffs: Floats, tolerance: float) -> None:
        self._numbers = graph(max_salt).numbers
        # A worth is a share of what the turn has at stake, however little that is.
        shares = (payoffs - payoffs.min()) / (np.ptp(payoffs) or 1)
        self._endings = graph(max_salt).solve(shares[None])[0]
        self._worth = _without_noise(self._endings @ shares)
        self._tolerance = tolerance

    def endings(self, node: Node) -> Floats:
        """The chance of each ending, from here on."""
        row: Floats = self._endings[self._numbers[node]]
        return row

    def worth(self, choice: Choice) -> float:
        """Equal moves have exactly the same worth, so `max` takes the first on every machine."""
        return float(self._worth[self._numbers[choice.node]])

    def nearly_best(self, among: Sequence[Choice]) -> list[Choice]:
        good_enough = max(map(self.worth, among)) - self._tolerance
        return [choice for choice in among if self.worth(choice) >= good_enough]

    def pick(self, among: Sequence[Choice]) -> Choice:
        """The plainest of the choices that are nearly the best."""
        return max(self.nearly_best(among), key=lambda each: (each.plainness, self.worth(each)))


class WinningPlan(Plan):
    """Best play for the mover's chance of winning the game."""

    def __init__(self, game: Game) -> None:
        self.exact = is_exact(game)
        self._decimals = _EXACT_DECIMALS if self.exact else _ESTIMATED_DECIMALS
        self._after_turn = after_turn(game)
        token = TOKEN_WORTH if self.exact else _ESTIMATED_TOKEN_WORTH
        taken = takings(game.tokens_left, game.equal_turns)
        wins = self._after_turn[:, game.mover]
        payoffs = (wins - wins.min()).round(self._decimals) + token * taken
        super().__init__(game.turn.max_salt, payoffs, WINNING_TOLERANCE)

    def chances(self, node: Node) -> Floats:
        """Every seat's chance of winning, from here on."""
        return (self.endings(node) @ self._after_turn).round(self._decimals)


def for_the_win(game: Game) -> WinningPlan:
    """The plan for the present turn, made once for all its rolls."""
    turn = Turn(game.turn.max_salt)
    return _for_the_win(replace(game, turn=turn, due=game.mover, rolls=0, turns=0))


def for_tokens(game: Game) -> Plan:
    """The plan that takes the most tokens on average.

    It looks at the scores only with equal turns, to keep clear of a last turn that surely loses.
    """
    taken = takings(game.tokens_left, game.equal_turns)
    if game.equal_turns:
        behind = max(game.scores) - game.scores[game.mover]
        loses = (taken >= game.tokens_left) & (taken < behind)
        if not loses.all():
            # A sure loss is worth a token less than a bust.
            taken = np.where(loses, -1, taken)
    return _for_tokens(game.turn.max_salt, tuple(taken.tolist()))


def _without_noise(worths: Floats) -> Floats:
    """Give each run of nearly equal worths its lowest value. Rounding could split such a run."""
    ordered = np.sort(worths)
    lowest = ordered[np.diff(ordered, prepend=-np.inf) > _NOISE]
    leveled: Floats = lowest[lowest.searchsorted(worths, side="right") - 1]
    return leveled


_for_the_win = lru_cache(maxsize=128)(WinningPlan)  # 25 kB each


@lru_cache(maxsize=32)
def _for_tokens(max_salt: int, payoffs: tuple[int, ...]) -> Plan:
    return Plan(max_salt, np.array(payoffs, float), TOKENS_TOLERANCE)
