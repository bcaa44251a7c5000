"""The really different things that can be done with a roll, each in its plainest form."""

from dataclasses import dataclass

from rules.move import Move, Pizza
from rules.strategy.graph import playable_moves
from rules.strategy.position import Node, destination
from rules.table.shortcuts import offered
from rules.turn import Turn, fullest_stop


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    node: Node
    # Whether this move is on one of the board's buttons, and so needs no picker.
    one_tap: bool
    # Whether it lets stand the pizzas that the player has baked on this roll.
    goes_on: bool

    @property
    def plainness(self) -> tuple[bool, int, bool]:
        """More is plainer: no undoing, baking before waiting, and one tap before the picker."""
        return self.goes_on, len(self.move.bake), self.one_tap


def buttons(turn: Turn) -> list[Choice]:
    """A choice for each of the board's buttons, though two of them may lead to the same node."""
    moves = dict.fromkeys(filter(None, (*offered(turn), fullest_stop(turn))))
    return [Choice(move, destination(turn, move), one_tap=True, goes_on=True) for move in moves]


def choices(turn: Turn, begun: tuple[Pizza, ...] = ()) -> list[Choice]:
    """A choice for each node that the roll can lead to, the top button first. None for a bust."""
    on_top = offered(turn)
    found: dict[Node, Choice] = {}
    for move in (*on_top, *playable_moves(turn)):
        one_tap = move.stop or move in on_top
        goes_on = move.stop or all(pizza in move.bake for pizza in begun)
        choice = Choice(move, destination(turn, move), one_tap, goes_on)
        if choice.node not in found or choice.plainness > found[choice.node].plainness:
            found[choice.node] = choice
    return list(found.values())
