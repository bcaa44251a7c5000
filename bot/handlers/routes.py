"""Every command and button, and its handler. A new command is one line here."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.handlers import advice, game, help, history, lobby, settings, table
from bot.handlers.response import Response, show
from bot.handlers.room import Room
from bot.screens import buttons, pages
from bot.screens.texts import Texts


@dataclass(frozen=True, slots=True)
class Command:
    """`handle` is given whatever was typed after the command."""

    name: str
    handle: Callable[[Room, str], Response]
    describe: Callable[[Texts], str] | None  # None keeps it out of /help
    in_menu: bool = False
    # Whether it only shows something, so that hearing it twice does no harm.
    only_reads: bool = False


def _help(room: Room, _: str) -> Response:
    described = [(each.name, each.describe(room.t)) for each in COMMANDS if each.describe]
    return show(pages.commands(described, room.t))


COMMANDS = (
    Command("newgame", lobby.new_game, lambda t: t.text("start a game"), in_menu=True),
    Command("board", game.board, lambda t: t.text("bring the board down"), in_menu=True),
    Command("join", game.join, lambda t: t.text("take a seat, or come back"), in_menu=True),
    Command("leave", game.leave, lambda t: t.text("leave the table"), in_menu=True),
    Command("endgame", game.ask_to_end, lambda t: t.text("end the game early"), in_menu=True),
    Command("remove", game.ask_whom_to_remove, lambda t: t.text("remove a player")),
    Command("rules", help.rules, lambda t: t.text("the rules"), True, only_reads=True),
    Command(
        "tutorial", help.tutorial, lambda t: t.text("learn in a minute"), True, only_reads=True
    ),
    Command("top", history.top, lambda t: t.text("who wins the most"), True, only_reads=True),
    Command("stats", history.stats, lambda t: t.text("my games and badges"), True, only_reads=True),
    Command("settings", settings.open_menu, lambda t: t.text("settings"), in_menu=True),
    Command("language", settings.ask_language, lambda t: t.text("language · язык")),
    Command("record", history.record, lambda t: t.text("the last game as a file"), only_reads=True),
    Command("privacy", history.privacy, lambda t: t.text("what is stored"), only_reads=True),
    Command("forgetme", history.ask_to_forget, lambda t: t.text("erase my data"), only_reads=True),
    Command("help", _help, lambda t: t.text("all the commands"), True, only_reads=True),
    Command("start", help.start, None, only_reads=True),
)

TAPS: Mapping[type, Callable[[Room, Any], Response]] = {
    buttons.Act: table.tap,
    buttons.NewGame: lobby.new_game,
    buttons.Rematch: lobby.rematch,
    buttons.SeatGuest: lobby.seat_guest,
    buttons.EndGame: lobby.end_game,
    buttons.GoOn: game.go_on,
    buttons.RemovePlayer: game.remove,
    buttons.Close: game.close,
    buttons.Adjust: settings.adjust,
    buttons.Speak: settings.speak,
    buttons.PickLanguage: settings.pick_language,
    buttons.Quiet: settings.quiet,
    buttons.AskReview: advice.review,
    buttons.AskLuck: advice.luck,
    buttons.Forget: history.forget,
    buttons.OpenLesson: help.open_lesson,
    buttons.Practise: help.practise,
}
TAPS_THAT_ONLY_READ = (buttons.AskReview, buttons.AskLuck, buttons.OpenLesson, buttons.Practise)
# Whoever is stored may ask to be erased, in any chat, allowed or not.
OPEN_TO_ALL = (history.privacy, history.ask_to_forget, history.forget)
