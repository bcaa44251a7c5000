"""One player's turn: the only module that knows what may be done with a roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.dice import FACES, NO_DICE, TOPPINGS, Dice, Face
from rules.move import PIZZA_SIZE, Fault, IllegalMove, Move, Pizza

DICE_COUNT = 8
# A variant is the most salts that one pizza may hold.
STANDARD = 3
HARD = 1
VARIANTS = (STANDARD, HARD)
_ALL_FACES = frozenset(FACES)


@dataclass(frozen=True, slots=True)
class Turn:
    """Where the eight dice are: on pizzas, set aside, just rolled, or in hand.

    A turn takes `roll` and `play` by turns, until it `is_over` or a roll `is_bust`.
    """

    max_salt: int = STANDARD
    baked: frozenset[Face] = frozenset()
    aside: Dice = NO_DICE
    rolled: Dice = NO_DICE
    stopped: bool = False

    @property
    def hand(self) -> int:
        """How many dice have no face, and would go into the next roll."""
        return DICE_COUNT - len(self.baked) - len(self.aside) - len(self.rolled)

    @property
    def is_over(self) -> bool:
        """Whether the player has stopped, or has baked all five pizzas."""
        return self.stopped or len(self.baked) == len(TOPPINGS)

    @property
    def is_bust(self) -> bool:
        """Whether the roll on the table allows no move."""
        can_keep = bool(self.keepable) and len(self.rolled) + self.hand > 1
        return bool(self.rolled) and not can_keep and not self.recipes()

    @property
    def keepable(self) -> Dice:
        """The rolled dice that may be set aside: all but the baked toppings."""
        return self.rolled.only(_ALL_FACES - self.baked)

    def recipes(self) -> list[Pizza]:
        """Every pizza that could be baked next, by topping and with the fewest salts first."""
        pool = (self.aside + self.rolled).counts
        most_salts = min(self.max_salt, pool[Face.SALT])
        return [
            Pizza(topping, salts)
            for topping in TOPPINGS
            if pool[topping] + most_salts >= PIZZA_SIZE and topping not in self.baked
            for salts in range(max(0, PIZZA_SIZE - pool[topping]), most_salts + 1)
        ]

    def moves(self) -> Iterator[Move]:
        """Every legal move for the roll on the table. A stop sets nothing aside."""
        if not self.rolled:
            return
        for pizzas, after in self._bakings():
            if pizzas:
                yield Move(pizzas, stop=True)
            if after.is_over:
                continue
            for keep in after.keepable.subsets():
                if pizzas or 0 < len(keep) < len(self.rolled):
                    yield Move(pizzas, keep)

    def roll(self, dice: Dice) -> "Turn":
        """Roll the hand, which comes up as `dice`."""
        if self.is_over:
            raise IllegalMove(Fault.TURN_OVER)
        if self.rolled:
            raise IllegalMove(Fault.MOVE_FIRST)
        if len(dice) != self.hand:
            raise IllegalMove(Fault.WRONG_DICE_COUNT)
        return replace(self, rolled=dice)

    def play(self, move: Move) -> "Turn":
        """Answer the roll. Rolled dice that the move does not use go back to the hand."""
        if not self.rolled:
            raise IllegalMove(Fault.TURN_OVER if self.is_over else Fault.ROLL_FIRST)
        turn = baking(self, *move.bake)
        if not move.keep <= turn.rolled:
            raise IllegalMove(Fault.MISSING_DICE)
        if not move.keep <= turn.keepable:
            raise IllegalMove(Fault.ALREADY_BAKED)
        if not move.bake:
            if move.stop:
                raise IllegalMove(Fault.NOTHING_BAKED)
            if not move.keep:
                raise IllegalMove(Fault.NOTHING_KEPT)
            if move.keep == turn.rolled:
                raise IllegalMove(Fault.EMPTY_HAND)
        return Turn(turn.max_salt, turn.baked, turn.aside + move.keep, NO_DICE, move.stop)

    def _bakings(
        self, so_far: tuple[Pizza, ...] = ()
    ) -> Iterator[tuple[tuple[Pizza, ...], "Turn"]]:
        """Each set of pizzas once: the order of baking changes nothing."""
        yield so_far, self
        for pizza in self.recipes():
            if not so_far or pizza.topping > so_far[-1].topping:
                yield from baking(self, pizza)._bakings((*so_far, pizza))


def baking(turn: Turn, *pizzas: Pizza) -> Turn:
    """The table in the middle of a move, with these pizzas baked and the roll still open."""
    for pizza in pizzas:
        if pizza.topping in turn.baked:
            raise IllegalMove(Fault.ALREADY_BAKED)
        if pizza.salts > turn.max_salt:
            raise IllegalMove(Fault.TOO_SALTY)
        dice = pizza.dice
        from_roll = dice - turn.aside  # set-aside dice are used first
        if not from_roll <= turn.rolled:
            raise IllegalMove(Fault.MISSING_DICE)
        baked = turn.baked | {pizza.topping}
        turn = Turn(turn.max_salt, baked, turn.aside - dice, turn.rolled - from_roll)
    return turn


@lru_cache(maxsize=256)  # a move, its toast and its board all ask
def fullest_stop(turn: Turn, begun: tuple[Pizza, ...] = ()) -> Move | None:
    """The stop that bakes the most, if the roll allows one. It keeps `begun` where it can."""
    choices = [pizzas for pizzas, _ in turn._bakings() if pizzas]
    if not choices:
        return None
    return Move(max(choices, key=lambda each: (len(each), set(begun) <= set(each))), stop=True)
