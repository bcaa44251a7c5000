"""`pizza-marathon export`: the finished games, as JSON lines."""

import argparse
import json
from contextlib import closing

from bot.cli.command import Failure, configured_database

SUMMARY = "print the finished games"
DETAILS = """\
Print one line of JSON for each finished game in DATABASE_PATH. It needs no token, and
works while the bot runs."""
EXAMPLE = "pizza-marathon export > games.jsonl"

# JSON allows these characters unescaped, but many programs take them for the end of a line.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This command takes none."""


def run(args: argparse.Namespace) -> int:
    import sqlite3

    from storage.files import Unusable, open_to_read
    from storage.records import finished

    path = configured_database()
    damaged: list[int] = []
    try:
        with closing(open_to_read(path)) as connection:
            for record in finished(connection, on_damage=damaged.append):
                print(json.dumps(record.to_json(), ensure_ascii=False).translate(_LINE_BREAKS))
    except Unusable as error:
        raise Failure(error) from None
    except sqlite3.Error as error:
        raise Failure(f"Cannot read {path.absolute()}: {error}.") from None
    if damaged:
        raise Failure(f"Damaged games were left out: {', '.join(map(str, damaged))}.")
    return 0
