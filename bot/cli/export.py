"""`pizza-marathon export`: the finished games, as JSON lines."""

import argparse
import json

from bot.cli.command import Failure, database_beside_the_bot

SUMMARY = "print the finished games"
DETAILS = """\
Print one line of JSON for each finished game in DATABASE_PATH. It needs no token, and
works while the bot runs."""
EXAMPLE = "pizza-marathon export > games.jsonl"

# JSON allows these characters unescaped, but many programs take them for the end of a line.
_LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """This command takes no arguments."""


def run(args: argparse.Namespace) -> int:
    from storage.files import up_to_date
    from storage.records import finished

    damaged: list[int] = []
    with database_beside_the_bot() as stored, up_to_date(stored) as db:
        for record in finished(db, on_damage=damaged.append):
            print(json.dumps(record.to_json(), ensure_ascii=False).translate(_LINE_BREAKS))
    if damaged:
        raise Failure(f"Damaged games were left out: {', '.join(map(str, damaged))}.")
    return 0
