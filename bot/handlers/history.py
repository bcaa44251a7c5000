"""What is remembered of past games and of people, and erasing it."""

import json

from bot.handlers.response import Response, show
from bot.handlers.room import Room
from bot.screens import pages, prompts
from bot.screens import standings as screens
from bot.screens.buttons import Forget
from rules.table import actions
from rules.table.seats import Actor
from storage import erasure, games, players, records, standings
from storage.players import Player

_TOP = 10


def top(room: Room, _: str) -> Response:
    def ranking(with_computers: bool) -> screens.Ranking:
        this_month, all_time = (
            standings.top(room.db, room.chat, _TOP, with_computers=with_computers, month=month)
            for month in (standings.month_of(room.now), 0)
        )
        return screens.Ranking(this_month, all_time)

    return show(screens.top(ranking(False), ranking(True), room.t))


def stats(room: Room, _: str) -> Response:
    def profile(player: Player) -> screens.Profile:
        return screens.Profile(
            player,
            standings.stats(room.db, room.chat, player, with_computers=False),
            standings.stats(room.db, room.chat, player, with_computers=True),
            standings.badges(room.db, room.chat, player),
        )

    person = room.known_person()
    party = [person, *players.guests_of(room.db, room.chat, [person])] if person else []
    return show(
        screens.stats([profile(player) for player in party[: screens.MOST_PROFILES]], room.t)
    )


def record(room: Room, _: str) -> Response:
    game_id = games.last_finished_id(room.db, room.chat)
    if game_id is None:
        return Response(room.t.text("No game has been finished here yet. Start one: /newgame"))
    found = records.of_game(room.db, game_id, room.chat.telegram_id)
    content = json.dumps(found.to_json(), ensure_ascii=False).encode() + b"\n"
    return show(prompts.record_file(game_id, content, found.seed_sha256 or "", room.t))


def privacy(room: Room, _: str) -> Response:
    return show(pages.privacy(room.t))


def ask_to_forget(room: Room, _: str) -> Response:
    caller, t = room.caller, room.t
    if caller.user_id is None:
        return Response(t.text("I can't tell who you are. Write as yourself, or tap a button."))
    return show(prompts.really_forget(caller.user_id, caller.name, t))


def forget(room: Room, data: Forget) -> Response:
    t = room.t
    if data.user_id != room.caller.user_id:
        return Response(t.text("That question is for somebody else. Yours is /forgetme"))
    if not data.sure:
        words = t.text("Nothing is erased.")
        return Response(words, edit=prompts.notice(words))
    for chat_id, _ in players.chats_of(room.db, data.user_id):
        there = room.next_door(chat_id)
        if there.game and there.seat is not None:
            there.act(actions.Remove(there.seat, there.game.table.seating), actor=Actor(admin=True))
            there.refresh()  # its board still shows the name
    erasure.erase(room.db, data.user_id)
    words = t.text("Done. I have forgotten you.")
    return Response(words, edit=prompts.notice(words), erased=True)
