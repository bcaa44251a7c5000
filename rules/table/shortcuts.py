"""The moves that get a button of their own. They follow a fixed rule, and are no advice."""

from functools import lru_cache

from rules.dice import NO_DICE, TOPPINGS, Dice, Face
from rules.move import Move, Pizza
from rules.turn import HARD, Turn, baking

MOST_OFFERED = 3


@lru_cache(maxsize=256)  # a board's text and its buttons both ask
def offered(turn: Turn) -> tuple[Move, ...]:
    """The whole moves on the board's buttons, from the top. None for a bust.

    All of them roll on, except the fifth pizza. The Stop button is `fullest_stop`.
    """
    if pizzas := _leanest(turn):
        moves = [_baking_first(pizza, turn) for pizza in pizzas]
    else:
        moves = [Move(keep=keep) for keep in _keeps(turn) if keep]
    return tuple(dict.fromkeys(moves))[:MOST_OFFERED]


def _leanest(turn: Turn) -> list[Pizza]:
    """For each possible topping the pizza with the fewest salts, and the least salty first."""
    by_topping = {pizza.topping: pizza for pizza in reversed(turn.recipes())}
    return sorted(by_topping.values(), key=lambda pizza: (pizza.salts, pizza.topping))


def _baking_first(pizza: Pizza, turn: Turn) -> Move:
    """Bake this pizza and any other that is then possible. Eight dice make at most two."""
    bake = sorted([pizza, *_leanest(baking(turn, pizza))[:1]])
    after = baking(turn, *bake)
    return Move(bake, stop=True) if after.is_over else Move(bake, _free_salts(after))


def _keeps(turn: Turn) -> list[Dice]:
    """What each button sets aside when no pizza is possible, the fullest topping first."""
    rolled, pool, salts = turn.rolled, turn.aside + turn.rolled, _free_salts(turn)
    toppings = [topping for topping in TOPPINGS if rolled[topping] and topping not in turn.baked]
    toppings.sort(key=lambda topping: (-pool[topping], -turn.aside[topping]))
    keeps = [rolled.only([topping]) + salts for topping in toppings]
    if turn.max_salt == HARD and rolled[Face.SALT] and not (toppings and turn.aside[Face.SALT]):
        salts = Dice.of([Face.SALT])
    # Salts alone come after the toppings that have two dice or more.
    keeps.insert(sum(pool[topping] >= 2 for topping in toppings), salts)
    # Something must be left to roll. Toppings come before salt, so one of those stays out.
    return [Dice.of(list(keep)[1:]) if keep == rolled else keep for keep in keeps]


def _free_salts(turn: Turn) -> Dice:
    """The rolled salts that go with every move. The hard variant has little use for them."""
    return NO_DICE if turn.max_salt == HARD else turn.rolled.only([Face.SALT])
