"""What removing a player would come to, so that whoever does it can be told beforehand."""

from dataclasses import dataclass

from rules.table import actions, attendance
from rules.table.seats import Actor, Status
from rules.table.state import Table


@dataclass(frozen=True, slots=True)
class Consequence:
    """A removal ends the mover's turn, as a stop if the roll allows one."""

    tokens: int  # that the mover takes
    winners: tuple[int, ...]  # nobody, unless the game is then over

    @property
    def code(self) -> int:
        """What a button quotes, so that it can bring about nothing that was not said."""
        return self.tokens + 10 * sum(1 << seat for seat in self.winners)


def consequences(table: Table) -> dict[int, Consequence]:
    """By seat, for those whose removal would hand out tokens or decide the game."""
    if table.game is None:
        return {}
    found = {}
    for index, seat in enumerate(table.seats):
        if seat.status is not Status.REMOVED:
            removal = actions.Remove(index, table.seating)
            after = attendance.remove(table, Actor(admin=True), removal, []).running
            tokens = sum(after.scores) - sum(table.game.scores)
            if tokens or after.is_over:
                found[index] = Consequence(tokens, after.winners if after.is_over else ())
    return found
