"""The really different things that can be done with a roll, each in its plainest form."""

from dataclasses import dataclass
from functools import cache

from rules.dice import NO_DICE, Dice
from rules.move import Move, Pizza
from rules.strategy.graph import playable_moves
from rules.strategy.position import Node, destination
from rules.table.shortcuts import quick_bakes, quick_keeps
from rules.turn import Turn, baking


@dataclass(frozen=True, slots=True)
class Choice:
    move: Move
    node: Node
    # Whether the board's own buttons make this move, without the picker.
    one_tap: bool
    # Whether it lets stand the pizzas that the player has baked on this roll.
    goes_on: bool

    @property
    def plainness(self) -> tuple[bool, int, bool]:
        """More is plainer: no undoing, baking before waiting, and one tap before the picker."""
        return self.goes_on, len(self.move.bake), self.one_tap


def choices(turn: Turn, begun: tuple[Pizza, ...] = ()) -> list[Choice]:
    """One choice for each node that the roll on the table can lead to. None for a bust."""
    leanest = set(quick_bakes(turn))

    @cache
    def offered_keeps(bake: tuple[Pizza, ...]) -> list[Dice]:
        return [NO_DICE, *quick_keeps(baking(turn, *bake))] if leanest.issuperset(bake) else []

    found: dict[Node, Choice] = {}
    for move in playable_moves(turn):
        one_tap = move.stop or move.keep in offered_keeps(tuple(move.bake))
        goes_on = move.stop or all(pizza in move.bake for pizza in begun)
        choice = Choice(move, destination(turn, move), one_tap, goes_on)
        if choice.node not in found or choice.plainness > found[choice.node].plainness:
            found[choice.node] = choice
    return list(found.values())
