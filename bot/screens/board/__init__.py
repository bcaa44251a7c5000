"""The board: the message on which a turn is played."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.screens.board import outlook, text
from bot.screens.board.keyboard import keyboard
from bot.screens.heights import first_that_fits, is_seen_whole
from bot.screens.screen import BLANK, Screen, Style, lines
from bot.screens.view import View
from rules.table.actions import Hint, Join


def board(view: View) -> Screen:
    table, t = view.table, view.t
    if table.mover is None:
        pause = lines(
            t.html("⏸ <b>The game needs another player.</b>\nWhoever taps 🙋 is in, or back in."),
            t.html("To start afresh, send the game to this chat again.")
            if not view.can.hear_commands
            else t.html("To start afresh: /newgame"),
        )
        join = view.button(t.text("🙋 I'm in"), Join(), Style.GREEN)
        standing, news = text.standing(view), text.news(view)
        whole = lines(standing, BLANK, news, text.way_back(view), pause)
        return first_that_fits([whole, lines(standing, news, pause)], [[join]])
    # A computer has a button too, or an older message would be the newest to have any.
    waiting = t.text("⏳ Waiting…") if view.is_stalled else t.text("⏳ Thinking…")
    rows = [[view.button(waiting, Hint())]] if table.computer else keyboard(view)
    screen = first_that_fits(_ever_shorter(view), rows)
    if table.draft.picker and not is_seen_whole(screen):
        return first_that_fits(_ever_shorter(view), keyboard(view, crowded=True))
    return screen


def _ever_shorter(view: View) -> Iterator[Markup]:
    """The whole text, and then with less and less of what a small screen can do without."""
    table = view.table
    standing, news, aside = text.standing(view), text.news(view), text.aside(view)
    pizzas, way_back = news or text.plates(view), text.way_back(view)
    roll = lines(text.roll(view), text.spent(view), _asked(view, brief=False))
    yield lines(standing, BLANK, pizzas, aside, way_back, BLANK, roll)
    roll = lines(text.roll(view), _asked(view, brief=True))
    yield lines(standing, BLANK, pizzas, aside, way_back, BLANK, roll)
    yield lines(standing, pizzas, aside, way_back, roll)
    yield lines(standing, news, aside, way_back, roll)
    yield lines(standing, news, aside, roll)
    if table.draft.picker:  # the rest is on the board that it was opened from
        yield lines(outlook.so_far(view), aside, roll)
        yield lines(aside, roll)


def _asked(view: View, *, brief: bool) -> Markup | None:
    if view.is_stalled:
        return view.t.html("🛠 <b>The computer cannot think just now.</b> It will move when it can.")
    if view.table.computer:
        return None
    return lines(text.question(view, brief=brief), outlook.if_stopped(view), text.reminder(view))
