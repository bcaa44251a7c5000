"""`pizza-marathon restore`: put a backup in the database's place."""

import argparse
import sys
from pathlib import Path

from bot.cli.command import Failure, configured_database

SUMMARY = "put a backup in the database's place"
DETAILS = """\
Check a backup and copy it to DATABASE_PATH. Stop the bot first. The database that was
there is moved into a new folder beside it, so nothing is lost."""
EXAMPLE = "pizza-marathon restore friday.db"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the backup, or - for standard input")


def run(args: argparse.Namespace) -> int:
    from storage.files import Unusable
    from storage.restore import RestoreFailed, restore

    database = configured_database()
    try:
        kept_in = restore(sys.stdin.buffer if args.file == "-" else Path(args.file), database)
    except (Unusable, RestoreFailed) as error:
        raise Failure(error) from None
    if kept_in:
        print(f"The files that were replaced are kept in {kept_in}.")
    print(f"Restored {database.absolute()}. Start the bot, and the games go on.")
    return 0
