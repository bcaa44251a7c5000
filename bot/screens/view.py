"""A table as the screens know it: with names and a language, and without the seed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from markupsafe import Markup

from bot.screens import names
from bot.screens.buttons import Act
from bot.screens.screen import Button, Style, button
from bot.screens.texts import Texts
from rules.table.actions import Action
from rules.table.stakes import Stakes, stakes
from rules.table.state import Table
from storage.games import Roster, StoredGame
from storage.players import Player


@dataclass(frozen=True)
class View:
    game_id: int
    table: Table
    roster: Roster
    t: Texts
    data: Callable[[Action], object]  # what a button for an action carries
    regulars: Sequence[Player] = ()  # of the chat, among whom namesakes are told apart

    @classmethod
    def of(cls, game: StoredGame, regulars: Sequence[Player], t: Texts) -> "View":
        return cls(
            game.id, game.table, game.roster, t, partial(Act, game.id, game.table.rolls), regulars
        )

    @cached_property
    def names(self) -> list[str]:
        """By seat."""
        shown = []
        for seat, player in zip(self.table.seats, self.roster, strict=True):
            if seat.level:
                shown.append(f"🤖\N{NO-BREAK SPACE}{names.level_name(seat.level, self.t)}")
            elif player:
                shown.append(self.label(player))
        return names.told_apart(shown)

    def label(self, player: Player) -> str:
        return self._labels.get(player.id) or names.name_of(player, self.t)

    @cached_property
    def _labels(self) -> dict[int, str]:
        return names.labels(self.regulars, self.t)

    @cached_property
    def stakes(self) -> Stakes | None:
        return stakes(self.table.running)

    def mention(self, seat: int) -> Markup:
        """The seat's name, notifying whoever plays for it."""
        holder = self.table.holder(seat)
        called = names.mention(self.roster[holder], self.names[holder])
        return called if holder == seat else Markup("{} ({})").format(self.names[seat], called)

    def button(self, label: str, action: Action, style: Style | None = None) -> Button:
        return button(label, self.data(action), style)
