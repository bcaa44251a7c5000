"""The moves that get a button of their own. They follow a fixed rule, and are no advice."""

from rules.dice import TOPPINGS, Dice, Face
from rules.move import Pizza
from rules.turn import HARD, Turn


def quick_bakes(turn: Turn) -> list[Pizza]:
    """A pizza per possible topping with the fewest salts, cheapest first."""
    leanest = {pizza.topping: pizza for pizza in reversed(turn.recipes())}
    return sorted(leanest.values(), key=lambda pizza: (pizza.salts, pizza.topping))


def quick_keeps(turn: Turn) -> list[Dice]:
    """The dice that one tap sets aside, most first. Pass the turn with the draft's bakes made."""
    keepable = turn.keepable
    salts = keepable.only([Face.SALT])
    keeps = [keepable.only([topping]) for topping in TOPPINGS if keepable[topping]]
    if turn.max_salt != HARD:
        keeps = [keep + salts for keep in keeps] + [salts]
    elif salts and not (keeps and turn.aside[Face.SALT]):
        keeps.append(Dice.of([Face.SALT]))
    if not turn.hand:
        # Something must be left to roll. Toppings sort before salt, so one of those goes.
        keeps = [keep - Dice.of([min(keep)]) if keep == turn.rolled else keep for keep in keeps]
    return sorted(dict.fromkeys(filter(None, keeps)), key=len, reverse=True)
