"""The board: the message on which a turn is played, at a table or in the order of the day."""

from collections.abc import Iterator

from markupsafe import Markup

from bot.screens.board import outlook, text
from bot.screens.board.frame import Frame
from bot.screens.board.keyboard import keyboard, way_out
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
    return draw(view, _frame_of_a_game(view))


def draw(view: View, frame: Frame) -> Screen:
    """Draw the plates, the roll and the moves, with the lines that `frame` puts around them."""
    table, t = view.table, view.t
    # A computer's board has a button too. Otherwise an older message would have the newest buttons
    # in the chat.
    waiting = t.text("⏳ Waiting…") if view.is_stalled else t.text("⏳ Thinking…")
    thinking = [[view.button(waiting, Hint())], *way_out(view)]
    screen = first_that_fits(
        _ever_shorter(view, frame), thinking if table.computer else keyboard(view, frame)
    )
    if table.draft.picker and not is_seen_whole(screen):
        return first_that_fits(_ever_shorter(view, frame), keyboard(view, frame, crowded=True))
    return screen


def _frame_of_a_game(view: View) -> Frame:
    t, has_hints = view.t, view.table.options.hints
    return Frame(
        standing=text.standing(view),
        gist=outlook.so_far(view),
        news=text.news(view),
        if_stopped=None if view.table.computer else outlook.if_stopped(view),
        aid=view.button(t.text("💡 Hint"), Hint()) if has_hints else None,
    )


def _ever_shorter(view: View, frame: Frame) -> Iterator[Markup]:
    """The whole text, and then with less and less of what a small screen can do without."""
    standing, news, aside = frame.standing, frame.news, text.aside(view)
    pizzas, way_back = news or text.plates(view), text.way_back(view)
    roll = lines(text.roll(view), text.spent(view), _question(view, frame, brief=False))
    yield lines(standing, BLANK, pizzas, aside, way_back, BLANK, roll)
    roll = lines(text.roll(view), _question(view, frame, brief=True))
    yield lines(standing, BLANK, pizzas, aside, way_back, BLANK, roll)
    yield lines(standing, pizzas, aside, way_back, roll)
    yield lines(standing, news, aside, way_back, roll)
    yield lines(standing, news, aside, roll)
    if view.table.draft.picker:  # the player has seen the rest before opening the picker
        yield lines(frame.gist, aside, roll)
        yield lines(frame.gist if frame.keeps_gist else None, aside, roll)


def _question(view: View, frame: Frame, *, brief: bool) -> Markup | None:
    if view.is_stalled:
        return view.t.html("🛠 <b>The computer cannot think just now.</b> It will move when it can.")
    if view.table.computer:
        return None
    question = text.question(view, brief=brief, offers_more=frame.offers_more)
    return lines(question, frame.if_stopped, text.reminder(view))
