"""The board's buttons. Each is a whole move, and ✏️ swaps in the picker for any other."""

from bot.screens.screen import Button, Row, Style, in_rows
from bot.screens.view import View
from bot.screens.widths import fits
from rules.dice import FACES
from rules.move import Move
from rules.table import actions
from rules.table.idling import keeps_others_waiting
from rules.table.shortcuts import offered
from rules.table.stakes import WORTH_RISKING, Stakes
from rules.table.state import Idle


def keyboard(view: View) -> list[Row]:
    table, t = view.table, view.t
    if table.draft.needs_picker:
        moves = _picker(view)
        other = view.button(t.text("⬅️ Back"), actions.Picker(open=False))
    else:
        moves = [[each] for each in whole_moves(view).values()]
        other = view.button(t.text("✏️ Other move"), actions.Picker(open=True))
    stop = [stop_button(view, view.stakes)] if view.stakes else []
    hint = [view.button(t.text("💡 Hint"), actions.Hint())] if table.options.hints else []
    return [row for row in (*moves, stop, [other, *hint], _for_the_others(view)) if row]


def whole_moves(view: View) -> dict[Move, Button]:
    moves = offered(view.table.running.turn)
    styles = [_onward_style(view), None, None]  # the risk that is shown is the top button's
    return {
        move: view.button(_label(view, move, alone=len(moves) == 1), actions.Play(move), style)
        for move, style in zip(moves, styles, strict=False)
    }


def stop_button(view: View, stakes: Stakes) -> Button:
    t, n = view.t, stakes.tokens
    if stakes.ends_game:
        label = t.ntext("✋ Take {n} token and finish", "✋ Take {n} tokens and finish", n)
    else:
        label = t.ntext("✋ Bake and take {n} token", "✋ Bake and take {n} tokens", n)
    green = view.table.options.hints and stakes.favours_stop
    return view.button(label, actions.Stop(), Style.GREEN if green else None)


def _onward_style(view: View) -> Style | None:
    stakes = view.stakes
    if stakes is None or not view.table.options.hints:
        return None
    if not stakes.favours_stop:
        return Style.GREEN
    return Style.RED if stakes.risk >= WORTH_RISKING else None


def _label(view: View, move: Move, alone: bool) -> str:
    t, pizzas = view.t, "+".join(pizza.dice.emoji for pizza in move.bake)
    if move.stop:
        return t.text("🍕 Bake the fifth pizza!")
    if not move.bake:
        worded, bare = t.text("Keep {dice} → 🎲", dice=move.keep.emoji), f"{move.keep.emoji} → 🎲"
    elif alone and _onward_style(view) is Style.RED:  # the board's text shows its dice
        return t.text("🍕 Bake and risk it 🎲")
    else:
        worded, bare = t.text("🍕 Bake {dice} → 🎲", dice=pizzas), f"🍕 {pizzas} → 🎲"
    return worded if fits(worded, 1) else bare


def _picker(view: View) -> list[Row]:
    draft, turn, t = view.table.draft, view.table.drafted, view.t
    bakes = [view.button(f"🍕 {each.dice.emoji}", actions.Bake(each)) for each in turn.recipes()]
    dice = [(face, place) for face in FACES for place in range(turn.keepable[face])]
    toggles = [
        view.button(f"✅ {face.emoji}", actions.Toggle(face, place), Style.BLUE)
        if (face, place) in draft.picks
        else view.button(face.emoji, actions.Toggle(face, place))
        for face, place in dice
    ]
    undo = [view.button(t.text("↩️ Undo"), actions.Unbake(last)) for last in draft.bakes[-1:]]
    return [
        *in_rows(bakes, 2),
        *in_rows(toggles, 3 if len(dice) in {5, 6} else 4),
        [*undo, view.button(t.text("🎲 Roll"), actions.Roll())],
    ]


def _for_the_others(view: View) -> Row:
    table, t, row = view.table, view.t, []
    if table.idle >= Idle.NUDGE and not table.nudged:
        row.append(view.button(t.text("🔔 Nudge"), actions.Nudge()))
    if table.idle is Idle.SKIP and keeps_others_waiting(table):
        row.append(view.button(t.text("⏭ Skip turn"), actions.Skip()))
    return row
