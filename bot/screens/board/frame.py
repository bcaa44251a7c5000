"""What a board says besides its turn. A table speaks of the race, and an order of its stars."""

from dataclasses import dataclass

from markupsafe import Markup

from bot.screens.screen import BLANK, Button


@dataclass(frozen=True, slots=True)
class Frame:
    standing: Markup = BLANK  # the top lines
    gist: Markup | None = None  # what is left of them where the picker needs the room
    keeps_gist: bool = False  # even on the most crowded board
    news: Markup | None = None  # it stands in the place of the empty plates
    if_stopped: Markup | None = None  # what ✋ would come to
    stop_label: str | None = None  # for a ✋ that takes something other than tokens
    offers_more: bool = True  # whether a roll that bakes asks "One more?"
    aid: Button | None = None  # it stands beside ✏️
