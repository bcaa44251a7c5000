"""`pizza-marathon unblock`: let a chat or a person in again."""

import argparse

from bot.cli import block
from bot.cli.command import database_beside_the_bot

SUMMARY = "undo a block"
DETAILS = "Have the bot hear a blocked chat or person again. It takes effect within a second."
EXAMPLE = "pizza-marathon unblock -1001234567890"

add_arguments = block.add_arguments


def run(args: argparse.Namespace) -> int:
    from storage import blocked

    with database_beside_the_bot(to_change=True) as db:
        changed = blocked.remove(db, args.id)
    print(f"{args.id} is no longer blocked." if changed else f"{args.id} was not blocked.")
    return 0
