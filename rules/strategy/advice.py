"""Hints: the moves of a roll, valued by the chance of winning the game."""

from collections.abc import Sequence

from rules.game import Game
from rules.move import Fault, IllegalMove, Pizza
from rules.strategy.choices import Choice, choices
from rules.strategy.plan import for_the_win
from rules.strategy.position import BUST, Node
from rules.strategy.values import Advice, Option


def advise(game: Game, begun: tuple[Pizza, ...] = ()) -> Advice:
    """A hint for the roll on the table, of which the pizzas `begun` could still be undone."""
    among = choices(game.turn, begun)
    if not among:
        raise IllegalMove(Fault.ROLL_FIRST)
    plan = for_the_win(game)
    best = plan.pick(among)

    def best_of(some: Sequence[Choice]) -> Option | None:
        return _option(game, best if best in some else plan.pick(some)) if some else None

    return Advice(
        best=_option(game, best),
        runner_up=best_of([choice for choice in among if choice is not best]),
        stop=best_of([choice for choice in among if choice.move.stop]),
        onward=best_of([choice for choice in among if not choice.move.stop]),
        exact=plan.exact,
    )


def ranking(game: Game) -> list[Option]:
    """Every really different move, strictly by its chance, best first. None for a bust."""
    by_worth = sorted(choices(game.turn), key=for_the_win(game).worth, reverse=True)
    options = [_option(game, choice) for choice in by_worth]
    # Chances that differ only by rounding keep the order above, which then goes by tokens.
    return sorted(options, key=lambda option: -round(option.win, 9))


def after_bust(game: Game) -> float:
    """The mover's chance if this turn scores nothing."""
    return _win(game, BUST)


def _option(game: Game, choice: Choice) -> Option:
    return Option(choice.move, _win(game, choice.node))


def _win(game: Game, node: Node) -> float:
    return float(for_the_win(game).chances(node)[game.mover])
