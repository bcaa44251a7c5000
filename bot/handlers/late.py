"""A tap on a button that the game has left behind.

The board often trails the game by seconds, so such taps are ordinary. They are answered here, and
a button's own handler may count on its table being open and at the roll that the button quotes.
"""

from dataclasses import replace

from bot.handlers.response import Response, refuse
from bot.handlers.room import Room
from bot.screens import buttons, toasts
from rules.table import actions
from rules.table.refusal import Refusal
from storage import games


def answer(room: Room, data: object) -> Response | None:
    """The response to a late tap, or None if the tap is in time."""
    if (quoted := buttons.quoted_by(data)) is None:
        return None
    game_id, roll = quoted
    if room.game is None or room.game.id != game_id:
        # A button that quotes no roll is on a question, which is deleted.
        return replace(how_it_ended(room, game_id), dismiss=roll is None)
    if roll in {None, room.game.table.rolls}:
        return None
    # The table refuses every late lobby button for the same reason. So a button that carries no
    # action of the table's is answered as if it were 🙋.
    action = data.action if isinstance(data, buttons.Act) else actions.Join()
    outcome = room.act(action, quoted=roll)
    if isinstance(outcome, Refusal):
        return replace(refuse(room, outcome), old_button=True)
    return Response(toasts.done(action, outcome, room.view))


def how_it_ended(room: Room, game_id: int) -> Response:
    game = games.closed(room.db, room.chat, game_id)
    if game is None:
        return refuse(room, Refusal.OLD_BUTTON)
    return Response(toasts.over(room.view_of(game)), old_button=True)
