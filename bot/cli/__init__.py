"""The `pizza-marathon` command.

Each subcommand is a module of its name, with a `SUMMARY`, `DETAILS` and an `EXAMPLE` for its help,
`add_arguments(parser)`, and `run(args)`, which returns the exit status. All of them are imported
on every start, so each leaves its heavy imports to its `run`.
"""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence

from bot.cli import backup, block, demo, export, odds, restore, run, status, unblock, verify
from bot.cli.command import Failure
from bot.running.version import version

COMMANDS = (run, demo, status, block, unblock, export, backup, restore, verify, odds)

# The statuses that a shell reports for a program ended by Ctrl-C, and by a closed pipe.
INTERRUPTED = 130
BROKEN_PIPE = 141

_READER_LEFT = errno.EINVAL if sys.platform == "win32" else errno.EPIPE


def main(arguments: Sequence[str] | None = None) -> int:
    _set_encoding()
    top = parser()
    args = top.parse_args(arguments)
    if args.version:
        print(top.prog, version())
        top.exit()
    if "run" not in args:
        top.print_help(sys.stderr)
        return 2
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except Failure as failure:
        print(failure, file=sys.stderr)
        return failure.status
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if error.errno not in {errno.ENOSPC, _READER_LEFT}:
            raise
        _drop_output()
        if error.errno == _READER_LEFT:
            return BROKEN_PIPE
        print(f"Cannot write: {error.strerror}.", file=sys.stderr)
        return 2
    return status


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="pizza-marathon",
        description="A push-your-luck dice game for Telegram groups.",
        epilog="Try it with no token: pizza-marathon demo",
    )
    # argparse's own action needs the version beforehand, and it is slow to look up.
    top.add_argument("--version", action="store_true", help="show the version and exit")
    commands = top.add_subparsers(title="commands", metavar="COMMAND")
    for command in COMMANDS:
        subparser = commands.add_parser(
            command.__name__.rpartition(".")[2],
            help=command.SUMMARY,
            description=command.DETAILS,
            epilog=f"example:\n  {command.EXAMPLE}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        subparser.set_defaults(run=command.run)
        command.add_arguments(subparser)
    return top


def _set_encoding() -> None:
    """A terminal keeps its own encoding, and shows a character that it lacks as an escape.

    A file or a pipe gets UTF-8. Windows would give it a legacy code page, which has no emoji.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _drop_output() -> None:
    """Point standard output at nothing, or Python's flush at exit would raise the error again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
