"""Before the first roll: filling the seats, and deciding who starts."""

from collections.abc import Sequence
from dataclasses import replace

from rules.game import MAX_PLAYERS, Game
from rules.table import actions, attendance
from rules.table.events import Event
from rules.table.refusal import Refusal, Refused, require
from rules.table.seats import Actor, Level, Seat
from rules.table.state import Options, Page, Table


def act(table: Table, actor: Actor, action: actions.LobbyAction, log: list[Event]) -> Table:
    seat = actor.seat
    if seat is None:
        raise Refused(Refusal.NOT_SEATED)
    match action:
        case actions.AddComputer():
            return attendance.add_seat(table, Seat(level=Level.STEADY), log)
        case actions.SetLevel():
            level = attendance.named_seat(table, action).level
            require(level not in {None, action.level}, Refusal.ALREADY_SO)
            return table.with_seat(action.seat, level=action.level)
        case actions.AskName():
            require(len(table.seats) < MAX_PLAYERS, Refusal.TABLE_FULL)
            return table
        case actions.AddGuest():
            return attendance.add_seat(table, Seat(owner=seat), log)
        case actions.Show(page, part):
            require((page, part) != (table.page, table.part), Refusal.ALREADY_SO)
            return replace(table, page=page, part=part)
        case actions.ChooseStarter():
            attendance.named_seat(table, action)
            require(seat == table.host, Refusal.HOST_ONLY)
            return replace(table, chosen_starter=action.seat)
        case actions.Gather():
            require(not table.gathered, Refusal.ALREADY_GATHERED)
            # In the settings, 🚪 would take the place of the button that has just been used up.
            return replace(table, gathered=True, page=Page.MAIN)
        case actions.Start(first):
            return _start(table, first)


def starter(table: Table, lot: int, last_started: Sequence[int]) -> int:
    """Who will start: the host's choice, or else whoever has gone longest without.

    `last_started` has a number per seat, higher for a more recent start and 0 for none. If nobody
    has started yet the lot decides. Otherwise ties go round the table from the latest starter.
    """
    if table.chosen_starter is not None:
        return table.chosen_starter
    count = len(table.seats)
    origin = last_started.index(max(last_started)) if any(last_started) else lot
    return min(range(count), key=lambda seat: (last_started[seat], (seat - origin) % count))


def rematch(old: Table, back: Sequence[int], host: int, options: Options) -> Table:
    """A lobby for the seats `back` of a finished game, in the same order round the table."""
    seats = tuple(
        Seat(None if was.owner is None else back.index(was.owner), was.level)
        for was in (old.seats[index] for index in back)
    )
    return Table(options, seats, back.index(host))


def _start(table: Table, first: int) -> Table:
    require(table.has_quorum, Refusal.TOO_FEW)
    options = replace(table.options, tokens=table.tokens)  # late joiners leave the pool as it is
    game = Game.new(
        len(table.seats),
        tokens=table.tokens,
        max_salt=options.max_salt,
        first=first,
        equal_turns=options.equal_turns,
    )
    return replace(table, options=options, game=game, page=Page.MAIN)
