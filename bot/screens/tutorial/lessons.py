"""The tutorial's script: the dice of each lesson, and one sentence and one tap a step."""

from dataclasses import dataclass

from bot.screens.texts import Texts
from rules.dice import Dice, Face
from rules.move import Move, Pizza
from rules.table.actions import Action, Bake, Picker, Play, Roll, Stop, Toggle

FIRST_TURN, BUST, FIVE_PIZZAS = range(3)
# Raise it when dice or steps change, so that a lesson left open in a chat starts again.
EDITION = 1


@dataclass(frozen=True, slots=True)
class Lesson:
    rolls: str
    steps: list[tuple[Action, str]]
    moral: str
    baked: str = ""  # the toppings that are baked before it begins


def lessons(t: Texts) -> list[Lesson]:
    return [_first_turn(t), _bust(t), _five_pizzas(t)]


def _bake(dice: str) -> Play:
    return Play(Move([Pizza.parse(dice)]))


def _keep(dice: str) -> Play:
    return Play(Move(keep=Dice.parse(dice)))


def _first_turn(t: Texts) -> Lesson:
    steps: list[tuple[Action, str]] = [
        (_keep("CC*"), t.text("A pizza is four of a kind, and salt 🧂 fits any. Keep 🧀🧀🧂.")),
        (_bake("CCC*"), t.text("One more 🧀 makes four. Bake, and roll on!")),
        (_bake("MMMM"), t.text("The pizza is on its plate: one for each topping. Now bake 🍄.")),
        (Stop(), t.text("After any pizza you may stop, and take a token for each. Try it: ✋")),
    ]
    moral = t.text("These tokens are yours for good. But what if you had gone for a fourth?")
    return Lesson("MCCSSTP* MCSTP MMMMSTP SSSSTP", steps, moral)


def _bust(t: Texts) -> Lesson:
    steps: list[tuple[Action, str]] = [
        (_bake("SSSS"), t.text("The same three pizzas. This time, take the risk!"))
    ]
    moral = t.text("Bad luck! But 2 times in 3 the fourth is baked. Stop or risk: it is up to you!")
    return Lesson("SSSSTP MMCCS", steps, moral, baked="MC")


def _five_pizzas(t: Texts) -> Lesson:
    """The worked example of the house rules."""

    def tick(face: Face, place: int = 0) -> tuple[Action, str]:
        return Toggle(face, place), t.text("Tick {die}.", die=face.emoji)

    def keep(dice: str) -> tuple[Action, str]:
        return _keep(dice), t.text("Keep {dice}.", dice=Dice.parse(dice).emoji)

    def bake(dice: str) -> tuple[Action, str]:
        return Bake(Pizza.parse(dice)), t.text("Bake {dice}.", dice=Dice.parse(dice).emoji)

    steps: list[tuple[Action, str]] = [
        (Picker(open=True), t.text("✏️ has all the other moves. Let us bake, and keep the rest.")),
        bake("CCC*"),
        *(tick(Face.MUSHROOM), tick(Face.SAUSAGE), tick(Face.SALT), tick(Face.SALT, 1)),
        (Roll(), t.text("The pizza gave three dice back: roll them.")),
        (_keep("P"), t.text("Cheese is baked and cannot be kept, so keep 🌶️.")),
        (Picker(open=True), t.text("To bake a pizza and keep 🍅 too, tap ✏️.")),
        bake("MM**"),
        tick(Face.TOMATO),
        (Roll(), t.text("The pizza gave three dice back: roll them.")),
        keep("S"),
        keep("S"),
        (_bake("SSS*"), t.text("You could stop here, but today we go for five!")),
        keep("P*"),
        (_bake("PPP*"), t.text("There is the fourth. Dare to go for the last?")),
        keep("**"),
        (_bake("T***"), t.text("One 🍅 and three 🧂: bake the fifth!")),
    ]
    moral = t.text("The fifth pizza ends the turn by itself, with five tokens!")
    return Lesson("MCCCS*** CCP MT MCS ST * TP* P P** *", steps, moral)
