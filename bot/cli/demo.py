"""`pizza-marathon demo`: the bot in a browser, with no token and no Telegram."""

import argparse
import sys

SUMMARY = "try the game in a browser"
DETAILS = """\
Play on a page that looks like a group chat. It is the real bot, run against a built-in
stand-in for Telegram. It reads no settings, and leaves the real database alone."""
EXAMPLE = "pizza-marathon demo --language ru"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, help="the page's port; if busy, a free one is taken")
    parser.add_argument(
        "--language", type=_language, help="the language that the chat starts in, like en or ru"
    )


def run(args: argparse.Namespace) -> int:
    from bot.cli.signals import run_until_stopped
    from bot.demo.stage import run_demo
    from bot.running import logs

    # At INFO the bot would log a link to a Telegram bot that does not exist.
    logs.set_up("WARNING")
    run_until_stopped(lambda stop: run_demo(stop, port=args.port, language=args.language))
    return 0


def _port(text: str) -> int:
    if text.isdecimal() and int(text) < 65536:
        return int(text)
    raise argparse.ArgumentTypeError("should be a number from 0 to 65535")


def _language(text: str) -> str | None:
    """Two letters decide, so `ru_RU.UTF-8` is Russian. None leaves the choice to the browser."""
    from bot.screens.texts import LANGUAGES, closest

    language = closest(text) or closest(text[:2])
    if text and language is None:
        print(f"There is no language {text!r}, only {', '.join(LANGUAGES)}.", file=sys.stderr)
    return language
