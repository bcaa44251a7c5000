"""The solver's answers in words. An alert holds 200 characters."""

from dataclasses import replace

from markupsafe import Markup

from bot.screens.buttons import AskLuck
from bot.screens.names import for_label
from bot.screens.screen import BLANK, Screen, Style, button, in_rows, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from bot.screens.widths import shortened
from bot.solver import SEAT_MARKS
from rules.move import Move, Pizza
from rules.record import End, Record
from rules.strategy.values import Account, Advice, Review
from rules.table.shortcuts import quick_bakes, quick_keeps
from rules.table.state import Table
from rules.turn import baking

# A mistake that cost less than half a point would be shown as costing nothing.
_NOTICEABLE = 0.005


def hint(advice: Advice, table: Table, t: Texts) -> str:
    move, rough = advice.best.move, "" if advice.exact else "≈"

    def chance(win: float) -> str:
        # The plainest of nearly equal moves may be a hair behind, which would only puzzle.
        return rough + _percent(min(win, advice.best.win))

    said = _what_is_left(move, table.draft.bakes, t)
    if _needs_picker(move, table):
        said += " (✏️)"
    parts = [t.text("💡 Best: {move}", move=said), ""]
    parts.append(t.text("Chance to win: {chance}", chance=chance(advice.best.win)))
    if advice.runner_up:
        parts.append(t.text("Next best move: {chance}", chance=chance(advice.runner_up.win)))
    if advice.stop and advice.onward:
        stop, onward = chance(advice.stop.win), chance(advice.onward.win)
        parts.append(t.text("Stopping: {stop} · rolling on: {onward}", stop=stop, onward=onward))
    return "\n".join(parts)


def review(view: View, record: Record, found: Review, chart: bytes) -> Screen:
    t = view.t
    legend = "  ".join(
        f"{mark}\N{NO-BREAK SPACE}{name}"
        for mark, name in zip(SEAT_MARKS, view.names, strict=False)
    )
    body = lines(
        t.html("📈 <b>Chances to win, turn by turn</b>"),
        None if found.exact else t.html("<i>An estimate: with three or more it is not exact.</i>"),
        legend,
        BLANK,
        _turning_point(view, record, found),
    )
    mine = button(t.text("🍀 My game: luck or skill?"), AskLuck(view.game_id, -1), Style.BLUE)
    guests = (
        button(shortened(f"🍀 {for_label(view.names[index])}", 2), AskLuck(view.game_id, index))
        for index, seat in enumerate(view.table.seats)
        if seat.owner is not None
    )
    no_chart = t.html("<i>There is no chart, since I may not send pictures here.</i>")
    return Screen(body, [[mine], *in_rows(guests, 2)], photo=chart, instead=lines(body, no_chart))


def luck(account: Account, exact: bool, t: Texts) -> str:
    start, result = round(account.start * 100), round(account.result * 100)
    shares = [account.luck, account.own_choices, account.others_choices, account.remainder]
    dice, own, others, rest = map(_signed, _rounded_to_sum(shares, result - start))
    parts = [
        t.text(
            "Chance {start}% → {result}%. Ups and downs, summed:",
            start=("" if exact else "≈") + str(start),
            result=result,
        ),
        t.text(
            "Dice {dice}\nYour moves {own}\nRivals' moves {others}",
            dice=dice,
            own=own,
            others=others,
        ),
    ]
    if rest != "0":
        parts.append(t.text("The rest {rest}", rest=rest))
    slip = account.costliest
    if slip and slip.cost >= _NOTICEABLE:
        parts.append(
            t.text(
                "Costliest: turn {turn} ({cost}). Better was: {move}",
                turn=slip.turn + 1,
                cost=_signed(-max(1, round(slip.cost * 100))),
                move=_in_words(slip.better, t),
            )
        )
    else:
        parts.append(t.text("No real mistakes!"))
    return "\n".join(parts)


def _what_is_left(move: Move, begun: tuple[Pizza, ...], t: Texts) -> str:
    """A move is for the whole roll, of which the player may have baked a part."""
    if begun and move.stop:  # Stop bakes all that it can by itself
        return _in_words(Move(stop=True), t)
    if not set(begun) <= set(move.bake):
        return t.text("↩️ undo, {move}", move=_in_words(move, t))
    return _in_words(replace(move, bake=[each for each in move.bake if each not in begun]), t)


def _in_words(move: Move, t: Texts) -> str:
    steps = []
    if move.bake:
        steps.append(t.text("bake {dice}", dice=" + ".join(p.dice.emoji for p in move.bake)))
    if move.keep:
        steps.append(t.text("keep {dice}", dice=move.keep.emoji))
    last = t.text("stop") if move.stop else t.text("roll")
    return t.text("{first} and {last}", first=", ".join(steps), last=last) if steps else last


def _needs_picker(move: Move, table: Table) -> bool:
    if move.stop:  # any bake leads to Stop, which bakes the rest
        return False
    turn = table.running.turn
    for pizza in move.bake:
        if pizza not in quick_bakes(turn) and pizza not in table.draft.bakes:
            return True
        turn = baking(turn, pizza)
    return bool(move.keep) and move.keep not in quick_keeps(turn)


def _turning_point(view: View, record: Record, found: Review) -> Markup:
    t, point = view.t, found.turning_point
    turn, mover = record.turns[point.turn], view.names[point.mover]
    if turn.end is End.STOP:
        what = t.text("{name} takes {pizzas}", name=mover, pizzas="🍕" * turn.tokens)
    else:
        what = t.text("{name} is left with nothing", name=mover)
    # A stop that helped a rival was a mistake, and nobody is graded in front of the group.
    is_tactless = turn.end is End.STOP and point.mover != point.seat
    return t.html(
        "The turning point is turn {turn}{what}.\n{winner}: chance to win {before} → {after}.",
        turn=point.turn + 1,
        what="" if is_tactless else f": {what}",
        winner=view.names[point.seat],
        before=_percent(point.before),
        after=_percent(point.after),
    )


def _percent(chance: float) -> str:
    """Only a certainty is shown as 0% or 100%."""
    whole = round(chance * 100)
    if 1e-9 < chance < 1 - 1e-9 and whole in {0, 100}:
        return "<1%" if whole == 0 else ">99%"
    return f"{whole}%"


def _signed(points: int) -> str:
    return f"{points:+d}".replace("-", "−") if points else "0"


def _rounded_to_sum(shares: list[float], total: int) -> list[int]:
    """Whole points that still add up. The largest share takes up what rounding loses."""
    points = [round(share * 100) for share in shares]
    largest = max(range(len(shares)), key=lambda index: abs(shares[index]))
    points[largest] += total - sum(points)
    return points
