"""The three computer players. Each sees only the game, and answers it the same way every time."""

from collections.abc import Sequence

from rules.game import Game
from rules.move import Fault, IllegalMove, Move
from rules.strategy.choices import Choice, choices
from rules.strategy.plan import for_the_win, for_tokens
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
            return _cautious(among, min(BEGINNER_STOPS_AT, game.tokens_left))
        case Level.STEADY:
            return for_tokens(game).pick(among)
        case Level.MASTER:
            return for_the_win(game).pick(among)


def _cautious(among: Sequence[Choice], enough: int) -> Choice:
    """Bake at once with the least salt, tap the button that keeps the most, and stop early."""
    for choice in among:
        if isinstance(choice.node, int) and choice.node >= enough:
            return choice
    return max((choice for choice in among if not choice.move.stop), key=_appeal)


def _appeal(choice: Choice) -> tuple[object, ...]:
    salts = sum(pizza.salts for pizza in choice.move.bake)
    # The node settles ties, so that no topping is favoured.
    return choice.plainness, -salts, len(choice.move.keep), choice.node
