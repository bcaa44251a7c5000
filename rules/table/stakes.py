"""What hangs on the roll on the table: the tokens, the risk, and how much there is to weigh."""

from dataclasses import dataclass

from rules.game import Game
from rules.table.race import Prospect, forecast, prospect
from rules.table.risk import risk
from rules.table.shortcuts import offered
from rules.turn import fullest_stop

# Chances of a bust.
ALMOST_NO_RISK = 0.05
REAL_RISK = 0.25
LONG_SHOT = 0.5


@dataclass(frozen=True, slots=True)
class Stakes:
    """The choice between stopping and rolling on by the top button."""

    tokens: int
    ends_game: bool
    risk: float
    # At most one of these holds, and only when there is nothing to weigh.
    plainly_stop: bool
    plainly_roll: bool
    # The forecast's winners. Nobody where something certain can be said, or where it would mislead.
    forecast: tuple[int, ...]


def stakes(game: Game) -> Stakes | None:
    """None if there is no such choice: the roll allows no stop, or it bakes the fifth pizza."""
    after, mover = after_stop(game), game.mover
    if after is None or (top := offered(game.turn)[0]).stop:
        return None
    tokens, chance = after.scores[mover] - game.scores[mover], risk(game.turn.play(top))
    now, then = prospect(game, mover), prospect(after, mover)
    clinches = then is Prospect.WON and (now is not Prospect.WON or after.is_over)
    plainly_stop = clinches or (after.is_over and not game.equal_turns)
    is_open = then is Prospect.OPEN and not game.is_last_round
    return Stakes(
        tokens=tokens,
        ends_game=after.is_over,
        risk=chance,
        plainly_stop=plainly_stop,
        plainly_roll=not plainly_stop and chance < ALMOST_NO_RISK,
        forecast=forecast(game, tokens) if is_open and ALMOST_NO_RISK <= chance < LONG_SHOT else (),
    )


def after_stop(game: Game) -> Game | None:
    """The game once the mover has baked all they can and stopped, if the roll allows that."""
    stop = fullest_stop(game.turn)
    return game.play(stop) if stop else None
