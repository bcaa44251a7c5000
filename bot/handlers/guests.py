"""Guests: naming one, seating a known one, renaming and forgetting."""

from dataclasses import dataclass, replace
from functools import partial

from bot.handlers.response import Response, refuse, show, who_are_you
from bot.handlers.room import Room
from bot.screens import guests as screens
from bot.screens import names, toasts
from bot.screens.buttons import ForgetGuest, RenameGuest, SeatGuest
from bot.screens.screen import Screen
from rules.table import actions
from rules.table.refusal import Refusal
from storage import erasure, players
from storage.players import Player


@dataclass(frozen=True, slots=True)
class Said:
    """A message that is no command: a reply to a question for a name, or anything in private."""

    text: str
    question: int | None = None  # the id of the message that it replies to
    renaming: str | None = None  # the label of the guest whom the question was about


def hear(room: Room, said: Said) -> Response:
    t, seat, game = room.t, room.seat, room.game
    if room.caller.user_id is None:
        return who_are_you(room)
    guest = _own_by_label(room, said.renaming) if said.renaming else None
    if said.renaming and guest is None:
        return Response(t.text("You have no such guest. See /guests"))
    was_asked = guest or (game and seat is not None and game.table.seats[seat].naming)
    if not was_asked and not said.question:
        return Response(t.text("I know only buttons and commands. See /help"))
    if not was_asked and game and game.table.game is None:  # the question is somebody else's
        return Response(t.text("To seat a guest of your own, tap 🧒 in the lobby."))
    too_late = Response(t.text("Guests are seated before a game starts."))
    response = _take_name(room, said, guest) if was_asked else too_late
    question = [(room.caller.chat_id, said.question)] if said.question else []
    return replace(response, delete=question)


def _take_name(room: Room, said: Said, guest: Player | None) -> Response:
    """Rename `guest`, or else seat a guest of that name."""
    t, name = room.t, " ".join(said.text.split())
    if len(name) > names.LONGEST_GUEST or not names.tidy(name):
        why = t.text("A name takes 1 to {n} characters. Reply again.", n=names.LONGEST_GUEST)
        return show(_ask_again(room, why, said.renaming))
    return _rename(room, guest, name) if guest else _seat_by_name(room, name)


def seat_known(room: Room, data: SeatGuest) -> Response:
    guest = _own(room).get(data.player)
    if guest is None:
        return refuse(room, Refusal.NOT_YOUR_GUEST)
    if guest in room.view.roster:
        return refuse(room, Refusal.ALREADY_SO)
    outcome = room.act(actions.AddGuest(), newcomer=guest)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    return Response(toasts.done(actions.AddGuest(), outcome, room.view))


def list_own(room: Room, _: str) -> Response:
    if room.caller.user_id is None:
        return who_are_you(room)
    return show(screens.listed(list(_own(room).values()), room.labels, room.t))


def ask_new_name(room: Room, data: RenameGuest) -> Response:
    guest = _own(room).get(data.player)
    if guest is None:
        return refuse(room, Refusal.NOT_YOUR_GUEST)
    question = screens.ask_new_name(room.person(), room.labels[guest.id], room.chat_texts)
    # The list of guests goes, since it is about to be out of date.
    return Response(room.t.text("Send the guest's name as a reply"), send=[question], dismiss=True)


def forget(room: Room, data: ForgetGuest) -> Response:
    guest, game = _own(room).get(data.player), room.game
    if guest is None:
        return refuse(room, Refusal.NOT_YOUR_GUEST)
    if game and game.table.game and guest in game.roster:
        return Response(room.t.text("That guest is playing. Try after the game."))
    if players.has_played(room.db, room.chat, guest) and not data.sure:
        question = screens.really_forget(
            guest, room.labels[guest.id], room.caller.user_id or 0, room.chat_texts
        )
        return Response(room.t.text("Are you sure?"), edit=question)
    if game and guest in game.roster:
        room.act(actions.Remove(game.roster.index(guest), game.table.seating))
    erasure.erase_player(room.db, guest)
    room.refresh()
    return Response(room.t.text("The guest is forgotten."), dismiss=True)


def forget_if_mistyped(room: Room, guest: Player | None) -> None:
    """For a guest who has just been taken out of a lobby: one who never played is not offered."""
    if guest in _own(room).values() and guest and not players.has_played(room.db, room.chat, guest):
        erasure.erase_player(room.db, guest)


def _seat_by_name(room: Room, name: str) -> Response:
    owner = room.person()
    known = players.find_guest(room.db, room.chat, owner, name)
    if known and known in room.view.roster:
        why = room.t.text("That guest is already at the table. Reply with another name.")
        return show(_ask_again(room, why, None))
    guest = known or partial(players.add_guest, room.db, room.chat, owner, name, room.now)
    outcome = room.act(actions.AddGuest(named=True), newcomer=guest)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    room.bring_down()  # the question and its answer have pushed the lobby up
    return Response()


def _rename(room: Room, guest: Player, name: str) -> Response:
    if players.find_guest(room.db, room.chat, room.person(), name) not in {None, guest}:
        why = room.t.text("You have a guest of that name already. Reply with another.")
        return show(_ask_again(room, why, room.labels[guest.id]))
    players.rename(room.db, guest, name)
    room.refresh()
    return Response(room.t.text("The guest's name is now {name}.", name=room.labels[guest.id]))


def _ask_again(room: Room, why: str, renaming: str | None) -> Screen:
    return screens.ask_again(room.person(), why, renaming, room.chat_texts)


def _own_by_label(room: Room, label: str) -> Player | None:
    labels = room.labels
    return next((g for g in _own(room).values() if names.looks_like(labels[g.id], label)), None)


def _own(room: Room) -> dict[int, Player]:
    owner = room.known_person()
    found = players.guests_of(room.db, room.chat, [owner]) if owner else []
    return {guest.id: guest for guest in found}
