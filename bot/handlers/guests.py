"""Guests: naming one, seating a known one, renaming and forgetting."""

from dataclasses import dataclass, replace
from functools import partial

from bot.handlers.response import Response, refuse, show, who_are_you
from bot.handlers.room import Room
from bot.screens import guests as screens
from bot.screens import names, toasts
from bot.screens.buttons import ForgetGuest, RenameGuest, SeatGuest
from rules.table import actions
from rules.table.refusal import Refusal
from storage import erasure, messages, players, questions
from storage.players import Player
from storage.questions import Objection, Question, Questions, Subject


@dataclass(frozen=True, slots=True)
class Said:
    """A message that is no command: a reply to a question for a name, or anything in private."""

    text: str
    question: int | None = None  # the id of the message that it replies to


def hear(room: Room, said: Said) -> Response:
    t, asker = room.t, room.caller.user_id
    if asker is None:
        return who_are_you(room)
    replied_key = messages.key_of(room.db, room.chat, said.question) if said.question else None
    replied, own = questions.find(room.db, replied_key), _open_questions(room)
    if replied and replied.asker != asker:
        return Response(_not_asked(room, replied.subject))
    if not own and not said.question:
        return Response(t.text("I know only buttons and commands. See /help"))
    # A crash can leave a second copy of a question, which is not a saved message.
    copies = [(room.caller.chat_id, said.question)] if said.question else []
    if not own:
        return Response(_not_asked(room, Subject.NAME), delete=copies)
    key = replied_key if replied_key in own else max(own)
    questions.withdraw(room.db, [key])
    return replace(_take_name(room, own[key], " ".join(said.text.split())), delete=copies)


def drop_renaming(room: Room) -> None:
    """Withdraw the question for a guest's new name, since the caller has gone on to other things.

    Otherwise whatever they typed next would be taken for the name.
    """
    asked = _open_questions(room).items()
    questions.withdraw(room.db, (key for key, each in asked if each.subject is Subject.RENAME))


def _open_questions(room: Room) -> Questions:
    """The questions that wait for the caller to type a name."""
    asked = questions.asked_by(room.db, room.chat, room.caller.asker).items()
    return {key: each for key, each in asked if each.subject in {Subject.NAME, Subject.RENAME}}


def _not_asked(room: Room, subject: Subject) -> str:
    if subject is Subject.RENAME:
        return room.t.text("You have no such guest. See /guests")
    if room.game and room.game.table.game is None:
        return room.t.text("To seat a guest of your own, tap 🧒 in the lobby.")
    return room.t.text("Guests are seated before a game starts.")


def _take_name(room: Room, question: Question, name: str) -> Response:
    guest = _own(room)[question.guest_id] if question.guest_id else None
    namesake = players.find_guest(room.db, room.chat, room.person(), name)
    if objection := _objection(room, name, guest, namesake):
        room.ask(question.subject, guest, objection)
        return Response()
    return _rename(room, guest, name) if guest else _seat(room, name, namesake)


def _objection(
    room: Room, name: str, renamed: Player | None, namesake: Player | None
) -> Objection | None:
    if len(name) > names.LONGEST_GUEST or not names.tidy(name):
        return Objection.UNFIT
    if renamed:
        return None if namesake in {None, renamed} else Objection.TAKEN
    if namesake:
        return Objection.TAKEN if namesake in room.view.roster else None
    has_room = players.has_room_for_a_guest(room.db, room.chat, room.person())
    return None if has_room else Objection.TOO_MANY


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
    room.ask(Subject.RENAME, guest)
    # The list of guests goes, since it is about to be out of date.
    return Response(room.t.text("Send the guest's name as a reply"), dismiss=True)


def forget(room: Room, data: ForgetGuest) -> Response:
    guest, game = _own(room).get(data.player), room.game
    if guest is None:
        return refuse(room, Refusal.NOT_YOUR_GUEST)
    if game and game.table.game and guest in game.roster:
        return Response(room.t.text("That guest is playing. Try after the game."))
    if players.has_played(room.db, room.chat, guest) and not data.sure:
        question = screens.really_forget(
            guest, room.labels[guest.id], room.caller.asker, room.chat_texts
        )
        return Response(room.t.text("Are you sure?"), edit=question)
    if game and guest in game.roster:
        room.act(actions.Remove(game.roster.index(guest), game.table.seating))
    erasure.erase_player(room.db, guest)
    room.refresh()
    return Response(room.t.text("The guest is forgotten."), dismiss=True)


def forget_if_mistyped(room: Room, guest: Player | None) -> None:
    """Forget a guest who is taken out of a lobby without ever having played.

    The name was probably mistyped, and should not be offered again.
    """
    own = list(_own(room).values())
    if guest in own and not players.has_played(room.db, room.chat, guest):
        erasure.erase_player(room.db, guest)


def _seat(room: Room, name: str, known: Player | None) -> Response:
    guest = known or partial(players.add_guest, room.db, room.chat, room.person(), name, room.now)
    outcome = room.act(actions.AddGuest(), newcomer=guest)
    if isinstance(outcome, Refusal):
        return refuse(room, outcome)
    room.bring_down()  # the question and its answer have pushed the lobby up
    return Response()


def _rename(room: Room, guest: Player, name: str) -> Response:
    players.rename(room.db, guest, name)
    room.refresh()
    return Response(room.t.text("The guest's name is now {name}.", name=room.labels[guest.id]))


def _own(room: Room) -> dict[int, Player]:
    owner = room.known_person()
    found = players.guests_of(room.db, room.chat, [owner]) if owner else []
    return {guest.id: guest for guest in found}
