"""Coming and going. A lobby's seat is given up; a game's seat stays, with its tokens."""

from dataclasses import replace

from rules.game import MAX_PLAYERS
from rules.record import Change, Presence
from rules.table import actions, turns
from rules.table.events import Cause, Event, Seated, Unseated
from rules.table.refusal import Refusal, Refused, require
from rules.table.seats import Actor, Seat, Status
from rules.table.state import Page, Table


def join(table: Table, actor: Actor, log: list[Event]) -> Table:
    if actor.seat is None:
        return add_seat(table, Seat(), log)
    require(table.seats[actor.seat].status is not Status.REMOVED, Refusal.REMOVED)
    away = [seat for seat in table.party(actor.seat) if table.seats[seat].status is Status.AWAY]
    require(away, Refusal.ALREADY_SEATED)
    for seat in away:
        log.append(Change(table.rolls, seat, Presence.RETURNED))
        table = table.with_seat(seat, status=Status.PRESENT, skips_running=0)
        table = replace(table, game=table.running.come_back(seat))
    return _settled(table)


def add_seat(table: Table, seat: Seat, log: list[Event]) -> Table:
    index = len(table.seats)
    require(index < MAX_PLAYERS, Refusal.TABLE_FULL)
    log.append(Seated(index))
    if table.game:
        log.append(Change(table.rolls, index, Presence.JOINED))
    game = table.game.join() if table.game else None
    return _settled(replace(table, seats=(*table.seats, seat), game=game))


def leave(table: Table, actor: Actor, log: list[Event]) -> Table:
    if actor.seat is None:
        raise Refused(Refusal.NOT_SEATED if table.game else Refusal.ALREADY_SO)
    require(table.seats[actor.seat].status is not Status.REMOVED, Refusal.REMOVED)
    require(table.seats[actor.seat].is_present, Refusal.ALREADY_AWAY)
    return send_off(table, actor.seat, Status.AWAY, actor.seat, log)


def remove(table: Table, actor: Actor, action: actions.Remove, log: list[Event]) -> Table:
    seat = named_seat(table, action)
    require(seat.status is not Status.REMOVED, Refusal.ALREADY_SO)
    # In a lobby any player may take a computer away, and an owner their own guest.
    own = seat.level is not None or seat.owner == actor.seat
    allowed = actor.seat is not None and (actor.seat == table.host or (own and not table.game))
    require(allowed or actor.admin, Refusal.HOST_OR_ADMIN)
    table = send_off(table, action.seat, Status.REMOVED, actor.seat, log)
    if table.page is Page.SEATS and not seat.level:
        table = replace(table, page=Page.SETTINGS)  # or the next player's ❌ is under the finger
    anybody = any(each.is_person and each.status is not Status.REMOVED for each in table.seats)
    return table if anybody or table.is_closed else replace(table, called_off=True)


def named_seat(
    table: Table, action: actions.Remove | actions.SetLevel | actions.ChooseStarter
) -> Seat:
    """The seat that a button names, provided that the seats have not moved since."""
    current = action.seating == table.seating and 0 <= action.seat < len(table.seats)
    require(current, Refusal.SEATS_HAVE_MOVED)
    return table.seats[action.seat]


def send_off(table: Table, seat: int, status: Status, by: int | None, log: list[Event]) -> Table:
    """Take a seat and its guests out of play."""
    party = table.party(seat)
    if table.game is None:
        for each in sorted(party, reverse=True):
            table = _unseat(table, each, log)
        return _settled(table)
    # The mover goes last, since their skipped turn may take the last token and close the log.
    mover = table.game.mover
    for each in sorted(party, key=lambda index: index == mover):
        if table.seats[each].is_present:
            table = _step_out(table, each, by, log)
        if table.seats[each].status is not Status.REMOVED:
            table = table.with_seat(each, status=status)
    return _settled(table)


def _step_out(table: Table, seat: int, by: int | None, log: list[Event]) -> Table:
    log.append(Change(table.rolls, seat, Presence.LEFT))
    if seat == table.running.mover and table.running.turn.rolled:
        table = turns.skip(table, Cause.LEFT, by, log)
    return table if table.is_closed else replace(table, game=table.running.leave(seat))


def _unseat(table: Table, gone: int, log: list[Event]) -> Table:
    def moved(seat: int | None) -> int | None:
        return None if seat is None or seat == gone else seat - (seat > gone)

    log.append(Unseated(gone))
    stay = (*table.seats[:gone], *table.seats[gone + 1 :])
    return replace(
        table,
        seats=tuple(replace(seat, owner=moved(seat.owner)) for seat in stay),
        host=moved(table.host),
        chosen_starter=moved(table.chosen_starter),
        seating=table.seating + 1,
    )


def _settled(table: Table) -> Table:
    """Pass the host's role on if they have gone. A pause in play is nobody's idleness."""
    people = [i for i, seat in enumerate(table.seats) if seat.is_person and seat.is_present]
    host = table.host if table.host in people else next(iter(people), None)
    return replace(table if table.has_quorum else turns.awake(table), host=host)
