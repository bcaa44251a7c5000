"""A table as the screens know it: with names and a language, and without the seed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from markupsafe import Markup

from bot.screens import names
from bot.screens.buttons import Act
from bot.screens.screen import Button, Style, button
from bot.screens.texts import Texts
from bot.screens.widths import shortened_all
from rules.table.actions import Action
from rules.table.stakes import Stakes, stakes
from rules.table.state import Table
from storage.chats import Abilities, Chat, Kind
from storage.games import Roster, StoredGame
from storage.players import Player


@dataclass(frozen=True)
class View:
    game_id: int
    table: Table
    roster: Roster
    t: Texts
    data: Callable[[Action], object]  # what a button for an action carries
    regulars: Sequence[Player] = ()  # the chat's players, among whom namesakes are numbered
    kind: Kind = Kind.GROUP
    is_stalled: bool = False  # a computer is to move, and the solver has failed

    @classmethod
    def of(cls, game: StoredGame, chat: Chat, regulars: Sequence[Player], t: Texts) -> "View":
        data = partial(Act, game.id, game.table.rolls)
        return cls(game.id, game.table, game.roster, t, data, regulars, chat.kind, game.is_stalled)

    @property
    def can(self) -> Abilities:
        return self.kind.can

    @cached_property
    def names(self) -> list[str]:
        """Each seat's name as it is shown."""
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
        """The seat's name, notifying whoever plays for it where a message can."""
        holder = self.table.holder(seat)
        notified = self.roster[holder] if self.can.notify else None
        mentioned = names.mention(notified, self.names[holder])
        return (
            mentioned if holder == seat else Markup("{} ({})").format(self.names[seat], mentioned)
        )

    def name_labels(self, sign: str) -> list[str]:
        """Each seat's name after `sign`, cut to fit buttons that stand two to a row."""
        return shortened_all([f"{sign} {names.for_label(name)}" for name in self.names], 2)

    def button(self, label: str, action: Action, style: Style | None = None) -> Button:
        return button(label, self.data(action), style)
