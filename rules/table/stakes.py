"""What hangs on the roll on the table: the tokens, the risk, and whether a stop settles it all."""

from dataclasses import dataclass

from rules.dice import TOPPINGS
from rules.game import Game
from rules.table.risk import risk
from rules.table.shortcuts import offered
from rules.turn import fullest_stop

MOST_A_TURN = len(TOPPINGS)
# Below this chance of a bust, rolling on is the usual thing to do.
WORTH_RISKING = 0.25


@dataclass(frozen=True, slots=True)
class Stakes:
    """The choice between stopping and rolling on by the top button."""

    tokens: int
    ends_game: bool
    sure_win: bool
    sure_loss: bool
    risk: float

    @property
    def favours_stop(self) -> bool:
        return self.sure_win or (self.risk >= WORTH_RISKING and not self.sure_loss)


def stakes(game: Game) -> Stakes | None:
    """None if there is no such choice: the roll allows no stop, or it bakes the fifth pizza."""
    stop = fullest_stop(game.turn)
    if stop is None or (top := offered(game.turn)[0]).stop:
        return None
    after, mover = game.play(stop), game.mover
    margins = {
        seat: after.scores[mover] - score
        for seat, score in enumerate(after.scores)
        if seat != mover
    }
    return Stakes(
        tokens=after.scores[mover] - game.scores[mover],
        ends_game=after.is_over,
        sure_win=all(margin > _most_to_gain(after, seat) for seat, margin in margins.items()),
        sure_loss=min(margins.values()) + _most_to_gain(after, mover) < 0,
        risk=risk(game.turn.play(top)),
    )


def needed_to_tie(game: Game) -> int:
    """How many tokens the mover lacks to draw level with the best of the others."""
    others = (score for seat, score in enumerate(game.scores) if seat != game.mover)
    return max(others) - game.scores[game.mover]


def _most_to_gain(game: Game, seat: int) -> int:
    if not game.equal_turns:
        return game.tokens_left
    if game.tokens_left:  # all but one token, and then a full turn, which the pool does not cap
        return game.tokens_left - 1 + MOST_A_TURN
    return MOST_A_TURN if game.is_last_round and seat in (game.mover, *game.still_due) else 0
