"""The board's buttons, in at most six rows and with no label cut."""

from collections.abc import Callable, Sequence

from bot.screens.board.text import at_stake
from bot.screens.screen import Button, Row, Style, in_rows
from bot.screens.view import View
from bot.screens.widths import fits
from rules.dice import FACES, Dice, Face
from rules.move import Pizza
from rules.table import actions
from rules.table.shortcuts import quick_bakes, quick_keeps
from rules.table.state import Idle

MOST_ROWS = 6


def keyboard(view: View) -> list[Row]:
    table = view.table
    stop = [[_stop(view)]] if table.draft.bakes else []
    if table.draft.picker:
        moves = [*_bakes(view, table.drafted.recipes()), *_toggles(view), _undo_and_roll(view)]
    else:
        onward = [_undo_and_roll(view)] if table.draft.bakes else []
        bakes = _bakes(view, quick_bakes(table.drafted))
        spare = MOST_ROWS - len(bakes) - len(onward) - len(stop) - 1
        moves = [*bakes, *_keeps(view, spare), *onward]
    tools = [row for row in (_tools(view), _for_the_others(view)) if row]
    if len(moves) + len(tools) + len(stop) > MOST_ROWS:
        # A crowded board has one row for both, in which a label keeps only its sign.
        merged = [each for row in tools for each in row]
        tools = [[Button(each.label.split()[0], each.data) for each in merged]]
    return [*moves, *tools, *stop]


def _bakes(view: View, pizzas: Sequence[Pizza]) -> list[Row]:
    columns = 2 if len(pizzas) == 4 else min(3, len(pizzas) or 1)
    labels = _first_to_fit(
        columns,
        lambda: [view.t.text("🍕 Bake {dice}", dice=pizza.dice.emoji) for pizza in pizzas],
        lambda: [f"🍕 {pizza.dice.emoji}" for pizza in pizzas],
    ) or [f"🍕 {pizza.topping.emoji}{_salt_cost(pizza)}" for pizza in pizzas]
    made = zip(labels, pizzas, strict=True)
    return in_rows((view.button(text, actions.Bake(p), Style.GREEN) for text, p in made), columns)


def _salt_cost(pizza: Pizza) -> str:
    return f"+{pizza.salts if pizza.salts > 1 else ''}{Face.SALT.emoji}" if pizza.salts else "×4"


def _keeps(view: View, spare_rows: int) -> list[Row]:
    keeps = quick_keeps(view.table.drafted)

    def worded() -> list[str]:
        return [view.t.text("Keep {dice} → 🎲", dice=keep.emoji) for keep in keeps]

    columns, labels = 2, _first_to_fit(2, worded)
    if not labels and len(keeps) <= min(3, spare_rows):  # the word is worth a row or two
        columns, labels = 1, _first_to_fit(1, worded)
    if not labels:
        columns = 2
        labels = _first_to_fit(2, lambda: [f"{keep.emoji} → 🎲" for keep in keeps])
        labels = labels or [f"{_counted(keep)} → 🎲" for keep in keeps]
    made = zip(labels, keeps, strict=True)
    return in_rows((view.button(text, actions.Keep(keep)) for text, keep in made), columns)


def _counted(dice: Dice) -> str:
    return " ".join(
        face.emoji + (f"×{dice[face]}" if dice[face] > 1 else "") for face in FACES if dice[face]
    )


def _toggles(view: View) -> list[Row]:
    keepable, picks = view.table.drafted.keepable, view.table.draft.picks
    dice = [(face, place) for face in FACES for place in range(keepable[face])]
    toggles = (
        view.button(f"✅ {face.emoji}", actions.Toggle(face, place), Style.BLUE)
        if (face, place) in picks
        else view.button(face.emoji, actions.Toggle(face, place))
        for face, place in dice
    )
    return in_rows(toggles, 3 if len(dice) in {5, 6} else 4)


def _undo_and_roll(view: View) -> Row:
    table, t = view.table, view.t
    if table.draft.picker:  # its picture may lag behind the ticks, so it gives no number
        label = t.text("🎲 Roll")
    else:
        label = t.text("🎲 Roll {n}", n=table.drafted.hand + len(table.drafted.rolled))
    roll = view.button(label, actions.Roll(), Style.BLUE)
    return [view.button(t.text("↩️ Undo"), actions.Undo()), roll] if table.draft.bakes else [roll]


def _tools(view: View) -> Row:
    table, t = view.table, view.t
    turn, row = table.drafted, []
    if table.draft.picker:
        row.append(view.button(t.text("⬅️ Back"), actions.Picker(open=False)))
    elif turn.keepable or len(turn.recipes()) > len(quick_bakes(turn)):
        row.append(view.button(t.text("✏️ Pick dice"), actions.Picker(open=True)))
    if table.options.hints:
        row.append(view.button(t.text("💡 Hint"), actions.Hint()))
    return row


def _for_the_others(view: View) -> Row:
    table, t, row = view.table, view.t, []
    if table.idle >= Idle.NUDGE and not table.nudged:
        row.append(view.button(t.text("🔔 Nudge"), actions.Nudge()))
    if table.idle is Idle.SKIP:
        row.append(view.button(t.text("⏭ Skip turn"), actions.Skip()))
    return row


def _stop(view: View) -> Button:
    t, tokens = view.t, at_stake(view.table)
    if tokens == view.table.running.tokens_left:
        label = t.ntext("✋ Take {n} token and finish", "✋ Take {n} tokens and finish", tokens)
    else:
        label = t.ntext("✋ Take {n} token", "✋ Take {n} tokens", tokens)
    return view.button(label, actions.Stop(), Style.GREEN)


def _first_to_fit(columns: int, *wordings: Callable[[], list[str]]) -> list[str]:
    """The first way of labelling in which every label fits, so that neighbours look alike."""
    labellings = (wording() for wording in wordings)
    return next((each for each in labellings if all(fits(text, columns) for text in each)), [])
