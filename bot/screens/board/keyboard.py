"""The board's buttons. Each is a whole move, and ✏️ swaps in the picker for any other."""

from bot.screens.board.frame import Frame
from bot.screens.buttons import AskRules
from bot.screens.screen import Button, Row, Style, button, in_rows
from bot.screens.texts import Texts
from bot.screens.view import View
from bot.screens.widths import fits
from rules.dice import FACES
from rules.move import Move
from rules.table import actions
from rules.table.idling import keeps_others_waiting
from rules.table.shortcuts import offered
from rules.table.stakes import REAL_RISK, Stakes
from rules.table.state import Idle


def keyboard(view: View, frame: Frame, *, crowded: bool = False) -> list[Row]:
    """The board's rows. If `crowded`, the picker's recipes go two to a row, without words."""
    table, t = view.table, view.t
    if table.draft.picker:
        moves = [*_recipes(view, crowded=crowded), *_picker(view)]
        other = view.button(t.text("⬅️ Back"), actions.Picker(open=False))
    else:
        moves = [[each] for each in whole_moves(view).values()]
        other = view.button(t.text("✏️ Other move"), actions.Picker(open=True))
    stop = [stop_button(view, view.stakes, frame.stop_label)] if view.stakes else []
    aid = [frame.aid] if frame.aid else []
    rows = (*moves, stop, [other, *aid], _for_the_others(view))
    return [*filter(None, rows), *way_out(view)]


def way_out(view: View) -> list[Row]:
    """A card's 🚪, which stands in for /leave, and its ❓, which stands in for /rules.

    They are always the last row, so that a redraw never puts 🚪 where a finger is about to tap
    another button. ❓ is where the lobby had ▶️.
    """
    leave = view.button(view.t.text("🚪 Leave"), actions.Leave())
    return [] if view.can.hear_commands else [[leave, button(view.t.text("❓ Rules"), AskRules())]]


def whole_moves(view: View) -> dict[Move, Button]:
    moves = offered(view.table.running.turn)
    advised = view.stakes if view.table.options.hints else None
    risky = len(moves) == 1 and advised is not None and advised.risk >= REAL_RISK
    # Only the top button can be green, since the risk that the board shows is that button's.
    styles = [Style.GREEN if advised and advised.plainly_roll else None, None, None]
    return {
        move: view.button(_label(move, view.t, risky=risky), actions.Play(move), style)
        for move, style in zip(moves, styles, strict=False)
    }


def stop_button(view: View, stakes: Stakes, label: str | None = None) -> Button:
    t, n = view.t, stakes.tokens
    if label is None and stakes.ends_game:
        label = t.ntext("✋ Bake: {n} token, end the game", "✋ Bake: {n} tokens, end the game", n)
    elif label is None:
        label = t.ntext("✋ Bake and take {n} token", "✋ Bake and take {n} tokens", n)
    green = view.table.options.hints and stakes.plainly_stop
    return view.button(label, actions.Stop(), Style.GREEN if green else None)


def shows_recipe(move: Move) -> bool:
    """Whether the move's label has room for the dice of its pizza beside the word for baking."""
    return len(move.bake) == 1 and not move.keep


def _label(move: Move, t: Texts, *, risky: bool) -> str:
    """The first wording that fits. Each shows all that the move keeps, and says if it bakes."""
    if move.stop:
        return t.text("🍕 Bake the fifth pizza!")
    kept = move.keep.emoji
    # Where the board's text has the recipe, a pizza goes by its topping.
    pizza = "+".join(each.topping.emoji for each in move.bake)
    if not move.bake:
        labels = [t.text("Keep {dice} → 🎲", dice=kept), f"{kept} → 🎲"]
    elif kept:
        labels = [t.text("🍕 Bake and risk it, keep {dice} 🎲", dice=kept)] if risky else []
        labels.append(t.text("🍕 Bake {pizza}, keep {dice} 🎲", pizza=pizza, dice=kept))
        labels.append(t.text("🍕 Bake {dice}", dice=pizza) + f" · {kept} → 🎲")
    else:
        dice = move.bake[0].dice.emoji if shows_recipe(move) else pizza
        labels = [t.text("🍕 Bake and risk it 🎲")] if risky else []
        labels.append(t.text("🍕 Bake {dice} → 🎲", dice=dice))
    return next((label for label in labels if fits(label, 1)), labels[-1])


def _picker(view: View) -> list[Row]:
    draft, turn, t = view.table.draft, view.table.drafted, view.t
    dice = [(face, place) for face in FACES for place in range(turn.keepable[face])]
    toggles = [
        view.button(f"✅ {face.emoji}", actions.Toggle(face, place), Style.BLUE)
        if (face, place) in draft.picks
        else view.button(face.emoji, actions.Toggle(face, place))
        for face, place in dice
    ]
    # Translators: it takes a pizza back. Say "do not bake", so that it is not taken for ⬅️.
    undo = [view.button(t.text("↩️ Undo"), actions.Unbake(last)) for last in draft.bakes[-1:]]
    return [
        *in_rows(toggles, 3 if len(dice) in {5, 6} else 4),
        [*undo, view.button(t.text("🎲 Roll"), actions.Roll())],
    ]


def _recipes(view: View, *, crowded: bool) -> list[Row]:
    bakes = {pizza.dice.emoji: actions.Bake(pizza) for pizza in view.table.drafted.recipes()}
    if crowded:
        return in_rows((view.button(f"🍕 {dice}", bake) for dice, bake in bakes.items()), 2)
    t = view.t
    return [[view.button(t.text("🍕 Bake {dice}", dice=d), bake)] for d, bake in bakes.items()]


def _for_the_others(view: View) -> Row:
    table, t, row = view.table, view.t, []
    if table.idle >= Idle.NUDGE and not table.nudged and view.can.notify:
        row.append(view.button(t.text("🔔 Nudge"), actions.Nudge()))
    if table.idle is Idle.SKIP and keeps_others_waiting(table):
        row.append(view.button(t.text("⏭ Skip turn"), actions.Skip()))
    return row
