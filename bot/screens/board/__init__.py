"""The board: the message on which a turn is played."""

from markupsafe import Markup

from bot.screens.board import outlook, text
from bot.screens.board.keyboard import keyboard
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
    # The last round has more to say, and on a small screen empty plates make room for it.
    plates = text.plates(view) if table.drafted.baked or not table.running.is_last_round else None
    pizzas = lines(text.news(view) or plates, text.aside(view))
    body = Markup("\n\n").join(filter(None, (text.standing(view), pizzas, text.roll(view))))
    if table.computer:  # with no button, an older message would be the newest to have any
        return Screen(body, [[view.button(t.text("⏳ Thinking…"), Hint())]])
    asked = lines(text.question(view), outlook.if_stopped(view), text.reminder(view))
    return Screen(lines(body, asked), keyboard(view))
