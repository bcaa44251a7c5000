"""The tutorial's script: the dice of each lesson, and one sentence and one tap a step."""

from dataclasses import dataclass

from bot.screens.texts import Texts
from rules.dice import Dice, Face
from rules.move import Pizza
from rules.table.actions import Action, Bake, Keep, Picker, Roll, Stop, Toggle

FIRST_TURN, BUST, FIVE_PIZZAS = range(3)


@dataclass(frozen=True, slots=True)
class Lesson:
    rolls: str
    steps: list[tuple[Action, str]]
    moral: str


def lessons(t: Texts) -> list[Lesson]:
    return [_first_turn(t), _bust(t), _five_pizzas(t)]


def _bake(dice: str) -> Bake:
    return Bake(Pizza.parse(dice))


def _keep(dice: str) -> Keep:
    return Keep(Dice.parse(dice))


def _first_turn(t: Texts) -> Lesson:
    steps: list[tuple[Action, str]] = [
        (_keep("CC*"), t.text("Four of a kind make a pizza: tap 🧀🧀🧂 to keep them and roll on.")),
        (_bake("CCC*"), t.text("Here is a third 🧀, and salt 🧂 stands in for the fourth: bake!")),
        (Stop(), t.text("Right after baking you may stop: take your token.")),
    ]
    moral = t.text("That token is yours for good, but what if you roll on instead?")
    return Lesson("MCCSSTP* MCSTP", steps, moral)


def _bust(t: Texts) -> Lesson:
    steps: list[tuple[Action, str]] = [
        (_bake("MMMM"), t.text("Four 🍄 at once: bake them!")),
        (_keep("CCC"), t.text("Each topping is baked once a turn, so go for cheese: keep 🧀🧀🧀.")),
    ]
    moral = t.text("Such bad luck is rare: three pizzas are nearly safe, and a fourth is a gamble!")
    return Lesson("MMMMCCCT MMMM", steps, moral)


def _five_pizzas(t: Texts) -> Lesson:
    """The worked example of the house rules."""
    steps: list[tuple[Action, str]] = [
        (_bake("CCC*"), t.text("Start with the cheese pizza, which costs only one 🧂.")),
        (Picker(open=True), t.text("No quick button keeps all four dice, so pick them: tap ✏️.")),
        (Toggle(Face.MUSHROOM, 0), t.text("Tick {die}.", die=Face.MUSHROOM.emoji)),
        (Toggle(Face.SAUSAGE, 0), t.text("Tick {die}.", die=Face.SAUSAGE.emoji)),
        (Toggle(Face.SALT, 0), t.text("Tick {die}.", die=Face.SALT.emoji)),
        (Toggle(Face.SALT, 1), t.text("Tick the other 🧂 too.")),
        (Roll(), t.text("The pizza gave three dice back: roll them.")),
        (_keep("P"), t.text("Cheese is baked and cannot be kept, so keep 🌶️.")),
        (_bake("MM**"), t.text("Two 🍄 and two 🧂 make a second pizza: bake it.")),
        (_keep("T"), t.text("Keep 🍅 and roll on.")),
        (_keep("S"), t.text("Only 🌭 can be kept here.")),
        (_keep("S"), t.text("Keep a third 🌭.")),
        (_bake("SSS*"), t.text("The last die is a lucky 🧂: bake!")),
        (Roll(), t.text("You could stop with three, but today we go for five: roll.")),
        (_keep("P*"), t.text("Keep 🌶️ and 🧂.")),
        (_bake("PPP*"), t.text("There is the fourth pizza: bake it.")),
        (Roll(), t.text("Only the tomato pizza is left: roll.")),
        (_keep("**"), t.text("Keep both 🧂.")),
        (_bake("T***"), t.text("One 🍅 and three 🧂: bake the fifth!")),
    ]
    moral = t.text("The fifth pizza ends the turn by itself, with five tokens!")
    return Lesson("MCCCS*** CCP MT MCS ST * TP* P P** *", steps, moral)
