"""`pizza-marathon verify`: replays game records against the rules and their seeds."""

import argparse
import sys
from pathlib import Path
from typing import BinaryIO

from bot.cli.command import Failure
from bot.cli.records import MAX_CHARACTERS, MAX_DEPTH, Unreadable, records

SUMMARY = "check game records"
DETAILS = f"""\
Replay records from `export` or /record: every move against the rules, every roll against the
seed. Names are ignored. Compare the seed's SHA-256 with the one that /record gave beforehand.

A record may have {MAX_CHARACTERS:,} characters and {MAX_DEPTH} levels of nesting at most.
The exit status is 1 if a game does not check out, and 2 if the input cannot be read."""
EXAMPLE = "pizza-marathon verify games.jsonl"

MISMATCH = 1
UNREADABLE = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the records, or - for standard input")


def run(args: argparse.Namespace) -> int:
    name = "standard input" if args.file == "-" else args.file
    try:
        with _open(args.file) as file:
            games, failed = _verify(file)
    except Unreadable as error:
        raise Failure(f"Cannot read {name}, {error}.", UNREADABLE) from None
    if not games:
        raise Failure(f"There are no records in {name}.", UNREADABLE)
    print(f"Checked: {games}. Failed: {failed}.")
    return MISMATCH if failed else 0


def _open(name: str) -> BinaryIO:
    try:
        return sys.stdin.buffer if name == "-" else Path(name).open("rb")
    except OSError as error:
        raise Failure(f"Cannot read {name}: {error.strerror}.", UNREADABLE) from None


def _verify(file: BinaryIO) -> tuple[int, int]:
    """Print a line on each game. Returns how many there were, and how many of them failed."""
    from rules.dice import fingerprint
    from rules.record import BadRecord, Record
    from rules.replay import Mismatch, replay

    games = failed = 0
    for games, (line, value) in enumerate(records(file), 1):
        try:
            record = Record.from_json(value)
            replay(record)
            if record.seed is None:
                # Otherwise anyone could make forged dice pass by leaving the seed out.
                raise Mismatch("the moves are legal, but there is no seed to check the dice by")
        except BadRecord as error:
            raise Unreadable(line, f"not a game record: {error}") from None
        except Mismatch as error:
            failed += 1
            print(f"Game {games}, from line {line}, FAILED: {error}")
        else:
            print(f"Game {games} is ok. Its seed's SHA-256 is {fingerprint(record.seed)}")
    return games, failed
