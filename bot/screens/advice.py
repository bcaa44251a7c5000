"""The solver's answers in words. An alert holds 200 characters."""

from dataclasses import replace

from markupsafe import Markup

from bot.screens.board.keyboard import stop_button, whole_moves
from bot.screens.buttons import AskLuck
from bot.screens.names import for_label
from bot.screens.screen import BLANK, Screen, Style, button, in_rows, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from bot.screens.widths import shortened
from bot.solver import SEAT_MARKS
from rules.move import Move
from rules.record import End, Record
from rules.strategy.values import Account, Advice, Review

# Parts of the chance to win: a smaller mistake is not worth a word, and less luck feels like none.
_NOTICEABLE_MISTAKE = 0.02
_NOTICEABLE_LUCK = 0.15


def hint(advice: Advice, view: View, t: Texts) -> str:
    """`view` is in the board's language, since the hint quotes a button."""
    rough = "" if advice.exact else "≈"

    def chance(win: float) -> str:
        # A move from the picker may be a little better than the one advised, which would puzzle.
        return rough + _percent(min(win, advice.best.win))

    parts = [_what_to_tap(advice.best.move, view, t)]
    if view.stakes and view.stakes.favours_stop and not advice.best.move.stop:
        parts.append(t.text("It is risky, but worth it here."))  # the board's green is on ✋
    parts += ["", t.text("Chance to win: {chance}", chance=chance(advice.best.win))]
    if advice.stop and advice.onward:
        stop, onward = chance(advice.stop.win), chance(advice.onward.win)
        parts.append(t.text("Stopping: {stop} · rolling on: {onward}", stop=stop, onward=onward))
    elif advice.runner_up and chance(advice.runner_up.win) != chance(advice.best.win):
        parts.append(t.text("Next best move: {chance}", chance=chance(advice.runner_up.win)))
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


def luck(account: Account, t: Texts) -> str:
    if account.luck >= _NOTICEABLE_LUCK:
        dice = t.text("The dice were on your side.")
    elif account.luck <= -_NOTICEABLE_LUCK:
        dice = t.text("The dice were against you.")
    else:
        dice = t.text("The dice were fair to you.")
    slip = account.costliest
    if slip is None or slip.cost < _NOTICEABLE_MISTAKE:
        return f"{dice}\n{t.text('You made no real mistakes. Well played!')}"
    lesson = t.text(
        "On {roll} it was better to {move}: a {better} chance to win, not {played}.",
        roll=slip.roll.emoji,
        move=_in_words(slip.better, t),
        better=_percent(slip.best_win),
        played=_percent(slip.played_win),
    )
    return f"{dice}\n{lesson}"


def _what_to_tap(move: Move, view: View, t: Texts) -> str:
    draft = view.table.draft
    if move.stop and view.stakes:
        return t.text("💡 The best button:\n{label}", label=stop_button(view, view.stakes).label)
    if not draft.needs_picker:
        if found := whole_moves(view).get(move):
            return t.text("💡 The best button:\n{label}", label=found.label)
        return t.text("💡 Best: tap ✏️, then {move}", move=_in_words(move, t))
    if not set(draft.bakes) <= set(move.bake):
        return t.text("💡 Best: tap ↩️, then {move}", move=_in_words(move, t))
    left = replace(move, bake=[each for each in move.bake if each not in draft.bakes])
    return t.text("💡 Best: {move}", move=_in_words(left, t))


def _in_words(move: Move, t: Texts) -> str:
    steps = []
    if move.bake:
        # Translators: this and the next three are infinitives, which follow "it was better to".
        steps.append(t.text("bake {dice}", dice=" + ".join(p.dice.emoji for p in move.bake)))
    if move.keep:
        steps.append(t.text("keep {dice}", dice=move.keep.emoji))
    last = t.text("stop") if move.stop else t.text("roll")
    return t.text("{first} and {last}", first=", ".join(steps), last=last) if steps else last


def _turning_point(view: View, record: Record, found: Review) -> Markup:
    t, point = view.t, found.turning_point
    turn, mover = record.turns[point.turn], view.names[point.mover]
    if turn.end is End.STOP:
        what = t.text("{name} takes {pizzas}", name=mover, pizzas="🍕" * turn.tokens)
    else:
        what = t.text("{name} is left with nothing", name=mover)
    # A stop that helped a rival was a mistake, and nobody is graded in front of the group.
    is_tactless = turn.end is End.STOP and point.mover != point.seat
    # Translators: {what} is empty, or a colon and a clause such as "Anna takes 🍕🍕".
    return t.html(
        "The turning point is shaded{what}.\n"
        "{winner}: the chance to win goes from {before} to {after}.",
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
