"""The three computer players. Each sees only the game, and answers it the same way every time."""

from collections.abc import Sequence

from rules.game import Game
from rules.move import Fault, IllegalMove, Move
from rules.strategy.choices import Choice, choices
from rules.strategy.plan import for_the_win, for_tokens
from rules.strategy.standing import takings
from rules.table.seats import Level

BEGINNER_STOPS_AT = 2


def choose(level: Level, game: Game) -> Move:
    """A computer's answer to the roll on the table."""
    among = choices(game.turn)
    if not among:
        raise IllegalMove(Fault.ROLL_FIRST)
    return pick(level, game, among).move


def pick(level: Level, game: Game, among: Sequence[Choice]) -> Choice:
    """As `choose`, for a caller that already has the roll's choices."""
    match level:
        case Level.BEGINNER:
            enough = takings(game.tokens_left, game.equal_turns)[BEGINNER_STOPS_AT]
            return _cautious(among, enough)
        case Level.STEADY:
            return for_tokens(game).pick(among)
        case Level.MASTER:
            return for_the_win(game).pick(among)


def _cautious(among: Sequence[Choice], enough: int) -> Choice:
    """Tap the top button until a stop would take `enough`."""
    stops = (each for each in among if isinstance(each.node, int) and each.node >= enough)
    return next(stops, among[0])
