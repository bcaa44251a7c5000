"""Hello, the rules and the tutorial. None of these stores anything about a person."""

from dataclasses import replace

from bot.handlers.daily import daily
from bot.handlers.game import board
from bot.handlers.response import Response, refuse, show
from bot.handlers.room import Room
from bot.screens import links, pages
from bot.screens.buttons import AskRules, OpenLesson, Practise
from bot.screens.tutorial.tutorial import Tutorial
from rules.table.refusal import Refusal
from storage.players import Player


def start(room: Room, payload: str) -> Response:
    caller = room.caller
    if payload == links.DAILY:
        return daily(room, "")
    if payload == links.TUTORIAL:
        return tutorial(room, "")
    if payload == links.ADDED and room.game:
        return board(room, "")
    return show(pages.hello(caller.bot_username, caller.private, room.t))


def rules(room: Room, _: str | AskRules) -> Response:
    if not room.chat.can.take_new_messages:
        return Response(pages.rules_in_brief(room.t), alert=True)
    page = pages.rules(room.chat_texts)
    if room.caller.tapped:  # the lobby stays the newest message with buttons
        return Response(room.t.text("The rules are below"), send=[replace(page, rows=())])
    return show(page)


def unknown_command(room: Room, _: str) -> Response:
    return Response(room.t.text("I know no such command. See /help"))


def show_ids(room: Room, _: str) -> Response:
    return show(pages.ids(room.caller.user_id, room.chat.telegram_id, room.t))


def commands(room: Room, _: str) -> Response:
    return show(pages.commands(room.caller.private, room.t))


def tutorial(room: Room, _: str) -> Response:
    if room.caller.private:
        return show(_at(room, 0, 0).screen())
    return show(pages.tutorial_link(room.t))


def open_lesson(room: Room, data: OpenLesson) -> Response:
    """Open a lesson, or from a group, lead to the private chat.

    In a group 🎓 is a button and not a plain link, because the bot must hear the tap to admit the
    person under ALLOWED_CHATS.
    """
    if not room.caller.private:
        return Response(url=links.tutorial(room.caller.bot_username))
    opening = _at(room, data.lesson, 0)
    if not opening.exists:
        return refuse(room, Refusal.OLD_BUTTON)
    return Response(room.t.text("Let's go!"), send=[opening.screen()])


def practise(room: Room, data: Practise) -> Response:
    first, now = _at(room, data.lesson, 0), _at(room, data.lesson, data.step)
    if not first.exists or not room.caller.private:
        return refuse(room, Refusal.OLD_BUTTON)
    if not now.offers(data):  # the button is from an earlier version of the lesson
        return Response(room.t.text("Let's go!"), edit=first.screen())
    if not now.accepts(data.action):
        return Response(now.nudge(), alert=True)
    after = _at(room, data.lesson, data.step + 1)
    return Response(after.toast(), edit=after.screen())


def _at(room: Room, lesson: int, step: int) -> Tutorial:
    return Tutorial(lesson, step, Player(0, room.caller.user_id, room.caller.name), room.t)
