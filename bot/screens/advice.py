"""The solver's answers in words. An alert holds 200 characters."""

from dataclasses import replace
from itertools import takewhile

from markupsafe import Markup

from bot.screens.board.keyboard import stop_button, whole_moves
from bot.screens.buttons import AskLuck
from bot.screens.screen import BLANK, Screen, Style, button, in_rows, lines
from bot.screens.texts import Texts
from bot.screens.view import View
from bot.solver import SEAT_MARKS
from rules.dice import NO_DICE, Dice
from rules.game import Game
from rules.move import Move
from rules.record import End, Record
from rules.strategy.values import Account, Advice, Mistake, Option, Review
from rules.table.race import Prospect, prospect
from rules.table.stakes import after_stop
from rules.turn import baking

# Both are changes in the chance of winning. A smaller mistake is not mentioned, and a smaller
# amount of luck counts as fair dice.
_NOTICEABLE_MISTAKE = 0.02
_NOTICEABLE_LUCK = 0.15


def hint(advice: Advice, view: View, t: Texts) -> str:
    """`view` is in the board's language, since the hint quotes a button."""
    # If the board shows ✋ in green, no move is better than stopping. Another may be just as good,
    # but the hint should agree with the board.
    settled = advice.stop if view.stakes and view.stakes.plainly_stop else None
    best, game = settled or advice.best, view.table.running
    left = prospect(game, game.mover)
    if left is Prospect.LOST:
        why = t.text("You can no longer win, so this plays for tokens.")
    elif left is Prospect.TIE_AT_BEST:
        why = t.text("You can no longer win, so this plays for a tie.")
    else:
        why = _chances(replace(advice, best=best), view, t)
    return f"{_what_to_tap(best.move, view, t)}\n\n{why}"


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
        button(view.name_labels("🍀")[index], AskLuck(view.game_id, index))
        for index, seat in enumerate(view.table.seats)
        if seat.owner is not None
    )
    no_chart = t.html("<i>There is no chart, since I may not send pictures here.</i>")
    return Screen(body, [[mine], *in_rows(guests, 2)], photo=chart, instead=lines(body, no_chart))


def luck(account: Account, t: Texts) -> str:
    if not account.has_moved:
        return t.text("You made no move in this game, so there is nothing to review.")
    if account.luck >= _NOTICEABLE_LUCK:
        dice = t.text("The dice were on your side.")
    elif account.luck <= -_NOTICEABLE_LUCK:
        dice = t.text("The dice were against you.")
    else:
        dice = t.text("The dice were fair to you.")
    slip = account.costliest
    if slip is None or slip.cost < _NOTICEABLE_MISTAKE:
        return f"{dice}\n{t.text('You made no real mistakes. Well played!')}"
    return f"{dice}\n{_lesson(slip, t)}"


def _lesson(slip: Mistake, t: Texts) -> str:
    facts = {
        "roll": slip.roll.emoji,
        "move": _in_words(slip.better, t),
        "better": _percent(slip.best_win),
        "played": _percent(slip.played_win),
    }
    if slip.aside:
        return t.text(
            "With {aside} set aside and {roll} rolled, it was better to {move}: "
            "a {better} chance to win, not {played}.",
            aside=slip.aside.emoji,
            **facts,
        )
    return t.text(
        "On {roll} it was better to {move}: a {better} chance to win, not {played}.", **facts
    )


def _chances(advice: Advice, view: View, t: Texts) -> str:
    def chance(option: Option) -> str:
        return _percent(option.win, about="" if advice.exact else "≈")

    best, other, in_picker = advice.best, advice.runner_up, view.table.draft.picker
    said = [t.text("Chance to win: {chance}", chance=chance(best))]
    if advice.stop and advice.onward:
        # The picker's own 🎲 makes the move that is advised.
        onward = best if in_picker and not best.move.stop else advice.onward
        stop, roll = chance(advice.stop), chance(onward)
        said.append(t.text("Stopping: {stop} · rolling on: {onward}", stop=stop, onward=roll))
    elif other and not in_picker and chance(other) != chance(best):
        if best.move in whole_moves(view):
            said.append(t.text("Next best button: {chance}", chance=chance(other)))
        else:
            said.append(t.text("Without ✏️: {chance}", chance=chance(other)))
    game, options = view.table.running, filter(None, (best, advice.stop, advice.onward))
    if _tie_is_near(game) and any(0 < option.win < 1 for option in options):
        half, share = t.text("A tie is half a win."), t.text("A tie is a share of a win.")
        said.append(half if len(game.scores) == 2 else share)
    return "\n".join(said)


def _tie_is_near(game: Game) -> bool:
    """Whether this is the last round, or a stop leaves somebody with a tie at best."""
    after = after_stop(game) or game
    prospects = (prospect(after, seat) for seat in range(len(game.scores)))
    return game.is_last_round or Prospect.TIE_AT_BEST in prospects


def _what_to_tap(move: Move, view: View, t: Texts) -> str:
    draft = view.table.draft
    if move.stop and view.stakes:
        return t.text("💡 The best button:\n{label}", label=stop_button(view, view.stakes).label)
    if not draft.picker:
        if found := whole_moves(view).get(move):
            return t.text("💡 The best button:\n{label}", label=found.label)
        return t.text("💡 Best: tap ✏️, then {move}", move=_in_words(move, t))
    stay = list(takewhile(lambda pizza: pizza in move.bake, draft.bakes))
    # After a bake, a die stays ticked as long as one with its face is left.
    ticked = draft.picked - (draft.picked - baking(view.table.running.turn, *move.bake).keepable)
    bake = [pizza for pizza in move.bake if pizza not in stay]
    keep = move.keep if move.keep - ticked else NO_DICE
    words = _in_words(replace(move, bake=bake, keep=keep), t, untick=ticked - move.keep)
    if undo := "↩️" * (len(draft.bakes) - len(stay)):
        return t.text("💡 Best: tap {undo}, then {move}", undo=undo, move=words)
    return t.text("💡 Best: {move}", move=words)


def _in_words(move: Move, t: Texts, untick: Dice = NO_DICE) -> str:
    steps = []
    if move.bake:
        # Translators: this and the next four are infinitives, which follow "it was better to".
        steps.append(t.text("bake {dice}", dice=" + ".join(p.dice.emoji for p in move.bake)))
    if untick:
        steps.append(t.text("untick {dice}", dice=untick.emoji))
    if move.keep:
        steps.append(t.text("keep {dice}", dice=move.keep.emoji))
    last = t.text("stop") if move.stop else t.text("roll")
    return t.text("{first} and {last}", first=", ".join(steps), last=last) if steps else last


def _turning_point(view: View, record: Record, found: Review) -> Markup:
    t, point = view.t, found.turning_point
    turn, winner = record.turns[point.turn], view.names[point.seat]
    # If a rival's bust or mistake did it, nobody is pointed at in front of the group.
    is_own = turn.end is End.STOP and point.mover == point.seat
    what = t.text("{name} takes {pizzas}", name=winner, pizzas="🍕" * turn.tokens)
    # Translators: {what} is empty, or a colon and a clause such as "Anna takes 🍕🍕".
    return t.html(
        "The turning point is shaded{what}.\n"
        "{winner}: the chance to win goes from {before} to {after}.",
        what=f": {what}" if is_own else "",
        winner=winner,
        before=_percent(point.before),
        after=_percent(point.after),
    )


def _percent(chance: float, about: str = "") -> str:
    """Only a certainty is shown as 0% or 100%. `about` marks a figure that is an estimate."""
    whole = round(chance * 100)
    if 0 < chance < 1 and whole in {0, 100}:
        return "<1%" if whole == 0 else ">99%"
    return f"{about}{whole}%"
