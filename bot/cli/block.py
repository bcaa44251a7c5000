"""`pizza-marathon block`: shut out a chat or a person."""

import argparse

from bot.cli.command import database_beside_the_bot

SUMMARY = "ignore a chat or a person"
DETAILS = """\
Have the bot ignore a chat or a person, who leaves any table. Nothing is erased. It takes
effect within a second, with no restart. /id in Telegram shows an id, and so does the log."""
EXAMPLE = "pizza-marathon block -1001234567890"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", type=_id, help="Telegram's id; a group's has a minus")


def run(args: argparse.Namespace) -> int:
    from storage import blocked

    with database_beside_the_bot(to_change=True) as db:
        changed = blocked.add(db, args.id)
    print(f"{args.id} is blocked." if changed else f"{args.id} was blocked already.")
    return 0


def _id(text: str) -> int:
    from bot.settings.checks import telegram_id

    if number := telegram_id(text):
        return number
    raise argparse.ArgumentTypeError("should be a number, like 123456789 or -1001234567890")
