"""A turn as a graph of positions, and the best way through it for any payoffs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from rules.move import Move
from rules.strategy.position import BUST, ENDINGS, START, Node, Position, destination
from rules.turn import Turn

Floats = NDArray[np.floating]
Ints = NDArray[np.integer]
Menu = Callable[[Turn], Iterable[Move]]
# The chance of each set of nodes that a position's roll lets the player choose from.
Offers = dict[frozenset[Node], float]

# NumPy has no argmax over ragged rows. So a node's number rides in the low bits of its value,
# as one integer, and the maximum brings it along. Values below 8 fit.
_NUMBER_BITS = 9
_VALUE_SCALE = 2.0**50
# Payoffs that agree to this many decimals are the same.
_DECIMALS = 12


@dataclass(frozen=True, slots=True)
class _Stage:
    """Positions that lead only to earlier stages, and so can be solved together."""

    numbers: slice
    # The nodes of all their offers, end to end, and where each offer begins.
    options: Ints
    starts: Ints
    # By position and offer.
    chances: Floats


class Graph:
    """Every position that the moves on the `menu` can reach. The endings are nodes 0 to 5."""

    def __init__(self, max_salt: int, menu: Menu) -> None:
        offers = _explore(max_salt, menu)
        self.numbers: dict[Node, int] = {ending: ending for ending in ENDINGS}
        self._stages: list[_Stage] = []
        order = TopologicalSorter(
            {
                position: sorted(node for node in set(chain(*offered)) if not isinstance(node, int))
                for position, offered in offers.items()
            }
        )
        order.prepare()
        while ready := order.get_ready():
            self._add_stage({position: offers[position] for position in ready})
            order.done(*ready)
        assert len(self.numbers) <= 1 << _NUMBER_BITS

    def solve(self, payoffs: Floats) -> Floats:
        """Play best for each row of `payoffs`, which says what 0 to 5 pizzas are worth.

        Returns the chance of each ending, by row and by the node that play goes on from.
        """
        endings = np.zeros((len(payoffs), len(self.numbers), len(ENDINGS)))
        ranks = np.zeros(endings.shape[:2], np.int64)
        numbers = np.arange(len(self.numbers))
        rows = np.arange(len(payoffs))[:, None] * len(self.numbers)

        def settle(nodes: slice, chances: Floats) -> None:
            endings[:, nodes] = chances
            values = (chances @ payoffs[:, :, None])[:, :, 0] * _VALUE_SCALE
            ranks[:, nodes] = values.astype(np.int64) << _NUMBER_BITS | numbers[nodes]

        settle(slice(len(ENDINGS)), np.eye(len(ENDINGS)))
        for stage in self._stages:
            best = np.maximum.reduceat(ranks.take(stage.options, axis=1), stage.starts, axis=1)
            chosen = rows + (best & (1 << _NUMBER_BITS) - 1)
            settle(stage.numbers, stage.chances @ endings.reshape(-1, len(ENDINGS)).take(chosen, 0))
        return endings

    def best_turns(self, payoffs: Floats) -> Floats:
        """The chance of each ending of a whole turn, played best for each row of `payoffs`."""
        # Wherever the game is as good as settled, only the tokens matter, and one solve serves.
        stakes = (payoffs - payoffs.min(axis=1, keepdims=True)).round(_DECIMALS)
        different, rows = np.unique(stakes, axis=0, return_inverse=True)
        turns: Floats = self.solve(different)[rows.ravel(), self.numbers[START]]
        return turns

    def _add_stage(self, offers: Mapping[Position, Offers]) -> None:
        first = len(self.numbers)
        self.numbers |= {position: first + row for row, position in enumerate(offers)}
        columns = list(dict.fromkeys(chain(*offers.values())))
        stage = _Stage(
            numbers=slice(first, len(self.numbers)),
            options=np.array([self.numbers[node] for offer in columns for node in offer]),
            starts=np.array([0, *accumulate(map(len, columns[:-1]))]),
            chances=np.array([[row.get(offer, 0) for offer in columns] for row in offers.values()]),
        )
        self._stages.append(stage)


def playable_moves(turn: Turn) -> list[Move]:
    """Every legal move but the stops that leave a pizza unbaked: Stop bakes all that it can."""
    moves = list(turn.moves())
    stops = [move for move in moves if move.stop]
    # `max` takes the first of equals, and so agrees with `fullest_stop`.
    fullest = [max(stops, key=lambda move: len(move.bake))] if stops else []
    return fullest + [move for move in moves if not move.stop]


@cache
def graph(max_salt: int) -> Graph:
    """The graph of a variant, built once."""
    return Graph(max_salt, playable_moves)


def _explore(max_salt: int, menu: Menu) -> dict[Position, Offers]:
    found: dict[Position, Offers] = {}
    unexplored = {START}
    while unexplored:
        position = unexplored.pop()
        offers = found[position] = _offers(position, max_salt, menu)
        reached = set(chain(*offers)).difference(found)
        unexplored |= {node for node in reached if isinstance(node, Position)}
    return found


def _offers(position: Position, max_salt: int, menu: Menu) -> Offers:
    offers: Offers = defaultdict(float)
    # Most moves are allowed by many rolls, and lead to the same node after each.
    known: dict[object, Node] = {}
    for turn, chance in position.rolls(max_salt):
        nodes = set()
        for move in menu(turn):
            key = move.bake, move.keep.counts, move.stop
            if (node := known.get(key)) is None:
                node = known[key] = destination(turn, move)
            nodes.add(node)
        offers[frozenset(nodes or {BUST})] += chance
    return offers
