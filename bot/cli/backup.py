"""`pizza-marathon backup`: a copy of the database."""

import argparse
from pathlib import Path

from bot.cli.command import Failure, configured_database

SUMMARY = "copy the database"
DETAILS = """\
Copy DATABASE_PATH into one file. It needs no token, and works while the bot runs. An older
backup of that name is replaced, but only once the new one is whole and checked."""
EXAMPLE = "pizza-marathon backup friday.db"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="where the copy goes")


def run(args: argparse.Namespace) -> int:
    from storage.backup import BackupFailed, back_up
    from storage.files import Unusable

    database = configured_database()
    try:
        back_up(database, args.file)
    except (Unusable, BackupFailed) as error:
        raise Failure(error) from None
    print(f"Copied {database.absolute()} to {args.file.absolute()}.")
    return 0
