"""`pizza-marathon status`: what the database knows of how the bot is used."""

import argparse
import json
import time
from dataclasses import asdict, replace

from bot.cli.command import database_beside_the_bot
from bot.running.version import version

SUMMARY = "show chats, games and the database's size"
DETAILS = """\
Show what DATABASE_PATH knows of chats and games. A week is the last seven days.
It needs no token, and works while the bot runs."""
EXAMPLE = "pizza-marathon status --json"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    from storage import status
    from storage.files import up_to_date

    with database_beside_the_bot() as stored, up_to_date(stored) as db:
        known = replace(status.read(db, time.time()), database_bytes=status.size(stored))
    if args.json:
        print(json.dumps({"version": version(), **asdict(known)}))
        return 0
    busiest = (f"{chat_id} ({games})" for chat_id, games in known.busiest_chats.items())
    print(
        f"Version: {version()}",
        f"Chats: {known.chats}",
        f"Chats that have removed or blocked the bot: {known.unreachable_chats}",
        f"Live games: {known.live_games}",
        f"Finished games: {known.finished_games}",
        f"Finished orders of the day: {known.finished_orders}",
        f"This week: {known.finished_this_week} finished, {known.called_off_this_week} called off",
        f"Busiest chats, with their games this week: {', '.join(busiest) or 'none'}",
        f"Blocked: {', '.join(map(str, known.blocked)) or 'nobody'}",
        f"Database: {known.database_bytes / 1e6:.1f} MB",
        sep="\n",
    )
    return 0
