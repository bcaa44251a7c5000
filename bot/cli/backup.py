"""`pizza-marathon backup`: a copy of the database."""

import argparse
from pathlib import Path

from bot.cli.command import Failure, configured_database

SUMMARY = "copy the database"
DETAILS = """\
Copy DATABASE_PATH into one file. It needs no token, and works while the bot runs. An older
backup of the same database is replaced, but only once the new one is whole and checked.
Any other file of that name is refused."""
EXAMPLE = "pizza-marathon backup friday.db"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="where the copy goes")
    parser.add_argument(
        "--set-aside",
        action="store_true",
        help="if FILE is not a backup of this database, move it into a new folder and go on",
    )


def run(args: argparse.Namespace) -> int:
    from storage.backup import BackupFailed, back_up
    from storage.files import Unusable

    database = configured_database()
    try:
        kept_in = back_up(database, args.file, set_aside=args.set_aside)
    except (Unusable, BackupFailed) as error:
        raise Failure(error) from None
    if kept_in:
        print(f"{args.file} was not a backup of this database, and is kept in {kept_in}.")
    print(f"Copied {database.absolute()} to {args.file.absolute()}.")
    return 0
