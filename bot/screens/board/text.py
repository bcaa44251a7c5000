"""The board's text: the scores, five pizzas filling up, the roll, and what is being asked."""

from markupsafe import Markup

from bot.screens.results import headline
from bot.screens.screen import bold, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from rules.dice import TOPPINGS, Face
from rules.move import PIZZA_SIZE
from rules.table.seats import Status
from rules.table.shortcuts import quick_keeps
from rules.table.state import Idle, Table
from rules.turn import HARD, fullest_stop

_ABSENT = {Status.AWAY: " 💤", Status.REMOVED: " 🚫"}
_EMPTY = "▫️"


def standing(view: View) -> Markup:
    table, t = view.table, view.t
    game = table.running
    scores = " · ".join(
        f"{name}\N{NO-BREAK SPACE}{score}{_ABSENT.get(seat.status, '')}"
        for name, score, seat in zip(view.names, game.scores, table.seats, strict=True)
    )
    left = t.html("Tokens left: {n}", n=game.tokens_left)
    # After the first move, the last turn's end would seem to be this one's.
    ended = None if table.last_step else table.last_turn
    return lines(headline(view, ended) if ended else None, scores, left)


def pizzas(view: View) -> Markup:
    turn, t = view.table.drafted, view.t
    rows: list[str] = []
    for topping, name in zip(TOPPINGS, _pizza_names(t), strict=True):
        count = turn.aside[topping]
        if topping in turn.baked:
            rows.append(t.html("🍕{die} <b>{pizza}: ready!</b>", die=topping.emoji, pizza=name))
        else:
            rows.append(f"{topping.emoji * count}{_EMPTY * (PIZZA_SIZE - count)} {name}")
    if salts := turn.aside.only([Face.SALT]):
        rows.append(t.html("Salt set aside: {dice}", dice=salts.emoji))
    if stuck := turn.aside.only(turn.baked):
        rows.append(t.html("Stuck aside: {dice}", dice=stuck.emoji))
    if turn.max_salt == HARD:
        rows.append(t.html("<i>At most one 🧂 in a pizza</i>"))
    return lines(*rows)


def roll(view: View) -> Markup:
    """What has just happened, and the rolled dice that are still in play."""
    turn, t = view.table.drafted, view.t
    spent = turn.rolled - turn.keepable
    return lines(
        _latest(view),
        f"🎲 {turn.rolled.emoji}" if turn.rolled else None,
        t.html("Already baked, can't keep: {dice}", dice=spent.emoji) if spent else None,
    )


def question(view: View) -> Markup:
    table, t = view.table, view.t
    asked: list[str] = []
    if table.draft.bakes:
        tokens = at_stake(table)
        asked += [
            t.nhtml("Take {n} token, or risk it?", "Take {n} tokens, or risk it?", tokens),
            t.html("Taking them ends the game.")
            if tokens == table.running.tokens_left
            else t.html("A bust would burn the pizzas."),
        ]
    elif not table.draft.picker:
        can_bake, can_keep = table.drafted.recipes(), quick_keeps(table.drafted)
        if can_bake and can_keep:
            asked.append(t.html("Bake 🍕 or keep some dice?"))
        else:
            asked.append(t.html("Time to bake 🍕!") if can_bake else t.html("Which dice to keep?"))
        if can_keep and table.last_step is None:  # a first roll's labels have no room for words
            asked.append(t.html("<i>A button's dice are kept, the rest rolled.</i>"))
    if table.draft.picks:
        asked.append(t.html("To keep: {dice}", dice=table.draft.picked.emoji))
    elif table.draft.picker and table.drafted.keepable:
        asked.append(t.html("Tick the dice to keep."))
    if table.idle is not Idle.NOTHING:
        asked.append(t.html("⏳ The table is waiting…"))
    return lines(*asked)


def at_stake(table: Table) -> int:
    """The tokens that Stop would really take: it bakes all it can, and the pool may be short."""
    game = table.running
    stop = fullest_stop(game.turn)
    return min(game.tokens_left, len(game.turn.baked) + len(stop.bake)) if stop else 0


def _latest(view: View) -> Markup:
    table, t = view.table, view.t
    name, step = bold(view.mention(table.running.mover)), table.last_step
    if table.draft.bakes:
        baked = " + ".join(pizza.dice.emoji for pizza in table.draft.bakes)
        return t.html("{name} bakes {dice}", name=name, dice=baked)
    if step is None:
        return t.html("{name} rolls:", name=name)
    if step.keep:
        return t.html("{name} keeps {dice} and rolls:", name=name, dice=step.keep.emoji)
    return t.html("{name} takes the risk and rolls:", name=name)


def _pizza_names(t: Texts) -> tuple[str, ...]:
    return (
        t.text("mushroom"),
        t.text("cheese"),
        t.text("sausage"),
        t.text("tomato"),
        t.text("pepper"),
    )
