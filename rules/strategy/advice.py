"""Hints: the moves of a roll, valued by the chance of winning the game."""

from collections.abc import Sequence

from rules.game import Game
from rules.move import Fault, IllegalMove, Pizza
from rules.strategy.choices import Choice, buttons, choices
from rules.strategy.plan import for_the_win
from rules.strategy.position import BUST, Node
from rules.strategy.values import Advice, Option

# The picker takes several taps, so a hint sends the player there only for this much win chance.
WORTH_THE_PICKER = 0.01


def advise(game: Game, begun: tuple[Pizza, ...] = ()) -> Advice:
    """A hint for the roll on the table, of which the pizzas `begun` could still be undone."""
    among = choices(game.turn, begun)
    if not among:
        raise IllegalMove(Fault.ROLL_FIRST)
    plan = for_the_win(game)
    # Whoever has begun a move is in the picker already.
    best = plan.pick(among) if begun else hinted(game, among)
    shown = buttons(game.turn)

    def best_of(some: Sequence[Choice]) -> Option | None:
        return _option(game, max(some, key=plan.worth)) if some else None

    return Advice(
        best=_option(game, best),
        runner_up=best_of([choice for choice in shown if choice.move != best.move]),
        stop=best_of([choice for choice in shown if choice.move.stop]),
        onward=best_of([choice for choice in shown if not choice.move.stop]),
        exact=plan.exact,
    )


def hinted(game: Game, among: Sequence[Choice]) -> Choice:
    """The best button among these choices, unless another move is worth the picker."""
    plan = for_the_win(game)
    button = max((choice for choice in among if choice.one_tap), key=plan.worth, default=None)
    if button is None:
        return plan.pick(among)
    enough = _win(game, button.node) + WORTH_THE_PICKER
    better = [each for each in among if plan.chances(each.node)[game.mover] >= enough]
    return plan.pick(better) if better else button


def ranking(game: Game) -> list[Option]:
    """Every really different move, strictly by its chance, best first. None for a bust."""
    by_worth = sorted(choices(game.turn), key=for_the_win(game).worth, reverse=True)
    options = [_option(game, choice) for choice in by_worth]
    # Moves with the same chance keep the order above, which then goes by tokens.
    return sorted(options, key=lambda option: -option.win)


def after_bust(game: Game) -> float:
    """The mover's chance if this turn scores nothing."""
    return _win(game, BUST)


def _option(game: Game, choice: Choice) -> Option:
    return Option(choice.move, _win(game, choice.node))


def _win(game: Game, node: Node) -> float:
    return float(for_the_win(game).chances(node)[game.mover])
