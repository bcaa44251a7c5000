"""The really different things that can be done with a roll, each in its plainest form."""

from dataclasses import dataclass

from rules.move import Move, Pizza
from rules.strategy.graph import playable_moves
from rules.strategy.position import Node, destination
from rules.table.shortcuts import offered
from rules.turn import Turn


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


def choices(turn: Turn, begun: tuple[Pizza, ...] = ()) -> list[Choice]:
    """A choice for each node that the roll can lead to, the top button first. None for a bust."""
    buttons = offered(turn)
    found: dict[Node, Choice] = {}
    for move in (*buttons, *playable_moves(turn)):
        one_tap = move.stop or move in buttons
        goes_on = move.stop or all(pizza in move.bake for pizza in begun)
        choice = Choice(move, destination(turn, move), one_tap, goes_on)
        if choice.node not in found or choice.plainness > found[choice.node].plainness:
            found[choice.node] = choice
    return list(found.values())
