"""What is remembered of past games and of people, and erasing it."""

import json

from bot.handlers import daily
from bot.handlers.response import Erased, Response, show, who_are_you
from bot.handlers.room import Room
from bot.screens import names, pages, prompts
from bot.screens import standings as screens
from bot.screens.buttons import Forget
from bot.screens.screen import Screen
from rules.dice import fingerprint
from rules.table import actions
from rules.table.seats import Actor
from storage import (
    admissions,
    blocked,
    cards,
    chats,
    erasure,
    games,
    messages,
    orders,
    players,
    questions,
    records,
    standings,
)
from storage.players import Player

_TOP = 10


def top(room: Room, _: str) -> Response:
    def ranking(with_computers: bool) -> screens.Ranking:
        this_month, all_time = (
            standings.top(room.db, room.chat, _TOP, with_computers=with_computers, month=month)
            for month in (standings.month_of(room.now), 0)
        )
        return screens.Ranking(this_month, all_time)

    return show(screens.top(ranking(False), ranking(True), room.labels, room.t))


def stats(room: Room, _: str) -> Response:
    def profile(player: Player) -> screens.Profile:
        return screens.Profile(
            player,
            standings.stats(room.db, room.chat, player, with_computers=False),
            standings.stats(room.db, room.chat, player, with_computers=True),
            standings.badges(room.db, room.chat, player),
        )

    if room.caller.user_id is None:
        return who_are_you(room)
    person = room.known_person()
    party = [person, *players.guests_of(room.db, room.chat, [person])] if person else []
    totals = orders.totals(room.db, person) if person else None
    return show(*screens.stats([profile(player) for player in party], totals, room.labels, room.t))


def record(room: Room, _: str) -> Response:
    game_id, t = games.last_finished_id(room.db, room.chat), room.t
    to_come = prompts.dice_to_come(fingerprint(room.game.seed), t) if room.game else None
    if game_id is None and to_come:
        return show(Screen(to_come))
    if game_id is None:
        return Response(t.text("No game has been finished here yet. Start one: /newgame"))
    found = records.of_game(room.db, game_id, room.chat.telegram_id)
    assert found.seed_sha256, "every saved game has its seed"
    content = json.dumps(found.to_json(), ensure_ascii=False).encode() + b"\n"
    return show(prompts.record_file(game_id, content, found.seed_sha256, to_come, t))


def privacy(room: Room, _: str) -> Response:
    return show(pages.privacy(room.t))


def ask_to_forget(room: Room, _: str) -> Response:
    caller, t = room.caller, room.t
    if caller.user_id is None:
        return who_are_you(room)
    return show(prompts.really_forget(caller.user_id, caller.name, t))


def forget(room: Room, data: Forget) -> Response:
    t = room.t
    if data.user_id != room.caller.user_id:
        return Response(t.text("That question is for somebody else. Yours is /forgetme"))
    person = room.known_person()
    private = chats.find(room.db, data.user_id)
    if not data.sure and (person or private or admissions.has_any(room.db, data.user_id)):
        return Response(t.text("Nothing is erased."), dismiss=True)
    if not data.sure:  # they may already have said yes to another copy of the question
        return Response(t.text("I have nothing stored about you."), dismiss=True)
    party = [person, *players.all_guests_of(room.db, person)] if person else []
    shown = {names.tidy(each.name) for each in party if each.name} - {""}
    chat_ids = [chat_id for chat_id, _ in players.chats_of(room.db, data.user_id)]
    for chat_id in chat_ids:
        _leave_for_good(room.other_room(chat_id))
    groups = daily.leave_every_scoreboard(room)
    boards = messages.in_play(room.db, private) if private else []
    erasure.erase(room.db, data.user_id)
    for chat in filter(None, (chats.find(room.db, each) for each in chat_ids)):
        cards.note_erasure(room.db, chat)
    done = t.text("Done. I have forgotten you.")
    if blocked.any_of(room.db, data.user_id):
        done += " " + t.text("Only your id stays, in the owner's list of blocks.")
    return Response(
        done,
        alert=True,
        dismiss=True,
        delete=[(data.user_id, message_id) for message_id in boards],
        other_chats=[*chat_ids, *groups],
        erased=Erased(data.user_id, shown, chat_ids),
    )


def _leave_for_good(room: Room) -> None:
    game, seat = room.game, room.seat
    if game is None:
        return
    if seat is not None:
        room.act(actions.Remove(seat, game.table.seating), actor=Actor(admin=True))
    # They may have been removed before, and still be named in a question.
    asked = questions.of_game(room.db, game.id)
    questions.withdraw(room.db, (k for k, q in asked.items() if q.subject.lists_players))
    # The board, or a guest's button in the lobby, may still show a name.
    messages.redraw_if_there(room.db, game.message_key)
