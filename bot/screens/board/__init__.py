"""The board: the message on which a turn is played."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.screens.board import outlook, text
from bot.screens.board.keyboard import keyboard
from bot.screens.heights import first_that_fits
from bot.screens.screen import BLANK, Screen, Style, lines
from bot.screens.view import View
from rules.table.actions import Hint, Join
from storage.chats import Kind


def board(view: View) -> Screen:
    table, t = view.table, view.t
    if table.mover is None:
        pause = lines(
            t.html("⏸ <b>The game needs another player.</b>\nWhoever taps 🙋 is in, or back in."),
            t.html("To start afresh, send the game to this chat again.")
            if view.kind is Kind.INLINE
            else t.html("To start afresh: /newgame"),
        )
        join = view.button(t.text("🙋 I'm in"), Join(), Style.GREEN)
        return Screen(lines(text.standing(view), BLANK, text.news(view), pause), [[join]])
    # A computer has a button too, or an older message would be the newest to have any.
    rows = [[view.button(t.text("⏳ Thinking…"), Hint())]] if table.computer else keyboard(view)
    return first_that_fits(_ever_shorter(view), rows)


def _ever_shorter(view: View) -> Iterator[Markup]:
    """The whole text, and then with less and less of what a small screen can do without."""
    table = view.table
    standing, news, aside = text.standing(view), text.news(view), text.aside(view)
    pizzas = lines(news or text.plates(view), aside)
    asked = None
    if not table.computer:
        asked = lines(text.question(view), outlook.if_stopped(view), text.reminder(view))
    roll = lines(text.roll(view), text.spent(view), asked)
    yield lines(standing, BLANK, pizzas, BLANK, roll)
    yield lines(standing, pizzas, roll)
    roll = lines(text.roll(view), asked)
    yield lines(standing, news, aside, roll)
    if table.draft.needs_picker:  # the rest is on the board that it was opened from
        yield lines(outlook.so_far(view), aside, roll)
        yield lines(aside, roll)
