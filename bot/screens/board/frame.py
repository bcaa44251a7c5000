"""What a board shows besides the turn: the scores in a game, and the stars in an order."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.screens.screen import BLANK, Button


@dataclass(frozen=True, slots=True)
class Frame:
    standing: Markup = BLANK  # the top lines
    gist: Markup | None = None  # the short form of `standing`, for when the picker needs room
    keeps_gist: bool = False  # whether `gist` stays even on the most crowded board
    news: Markup | None = None  # shown instead of the plates while they are empty
    if_stopped: Markup | None = None  # what ✋ would come to
    stop_label: str | None = None  # for a ✋ that takes something other than tokens
    offers_more: bool = True  # whether a roll that bakes asks "One more?"
    aid: Button | None = None  # an extra button beside ✏️, such as 💡
