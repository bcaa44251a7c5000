"""The phrases that an order's screens and a scoreboard share."""

from bot.screens.texts import Texts
from rules.order import Goal, weekday
from rules.turn import HARD

SIGN = "🧾"
STAR = "⭐"


def name_of_order(day: int, t: Texts) -> str:
    return (
        t.text("Monday's order"),
        t.text("Tuesday's order"),
        t.text("Wednesday's order"),
        t.text("Thursday's order"),
        t.text("Friday's order"),
        t.text("Saturday's order"),
        t.text("Sunday's order"),
    )[weekday(day)]


def pizzas_in_turns(pizzas: int, turns: int, t: Texts) -> str:
    return t.ntext("{pizzas} 🍕 in {n} turn", "{pizzas} 🍕 in {n} turns", turns, pizzas=pizzas)


def variant(goal: Goal, t: Texts) -> str | None:
    return t.text("The hard game, with one 🧂 in a pizza") if goal.max_salt == HARD else None


def turn_by_turn(turns: tuple[int, ...]) -> str:
    return " + ".join(str(pizzas or "🔥") for pizzas in turns)
