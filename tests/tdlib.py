"""TDLib's own HTML parser, as a judge of what the stand-in shows. It runs offline, with no client.

The stand-in and the bot have the same authors, and could share a misreading of Telegram's HTML.
"""

import json
import os
from contextlib import contextmanager
from functools import lru_cache

import tdjson

from bot.demo.standin import Message

_TYPES = {
    "Bold": "bold",
    "Italic": "italic",
    "Underline": "underline",
    "Strikethrough": "strikethrough",
    "Spoiler": "spoiler",
    "Code": "code",
    "Pre": "pre",
    "BlockQuote": "blockquote",
    "ExpandableBlockQuote": "expandable_blockquote",
    "TextUrl": "text_link",
    "MentionName": "text_mention",
    "DateTime": "date_time",
}


class Judge:
    """Watches stand-ins, and keeps each text of the bot's that TDLib would show otherwise."""

    def __init__(self):
        self.judged = 0
        self.objections = []

    def watch(self, telegram):
        def judge(change):
            if isinstance(change, Message) and telegram.bot in (change.sender, change.via_bot):
                self.judged += 1
                ours, theirs = _as_shown(change), _as_parsed(change.html, telegram.people)
                if ours != theirs:
                    self.objections.append(f"{change.html!r}\nstand-in: {ours}\nTDLib:    {theirs}")

        telegram.watch(judge)


@lru_cache(maxsize=1024)
def parse(html):
    """TDLib's reply: a `text` with its `entities`, or an error with a `message`."""
    mode = {"@type": "textParseModeHTML"}
    request = {"@type": "parseTextEntities", "text": html, "parse_mode": mode}
    with _without_stderr():
        return json.loads(tdjson.td_execute(json.dumps(request).encode()))


def _as_shown(message):
    # Telegram finds commands in a later step than parsing.
    entities = [each for each in message.entities if each.type != "bot_command"]
    return message.text, sorted(
        (each.offset, each.length, each.type, each.user.id if each.user else _detail(each.details))
        for each in entities
    )


def _as_parsed(html, people):
    """After parsing, Telegram trims blank ends and drops the mentions of users unknown to it."""
    parsed = parse(html)
    if parsed["@type"] == "error":
        return parsed["message"]
    text = parsed["text"].strip(" \n")
    lead, size = parsed["text"].find(text), len(text.encode("utf-16-le")) // 2
    entities = []
    for entity in parsed["entities"]:
        kind = entity["type"]
        start = max(entity["offset"] - lead, 0)
        end = min(entity["offset"] + entity["length"] - lead, size)
        if start < end and ("user_id" not in kind or kind["user_id"] in people):
            name = kind["@type"].removeprefix("textEntityType")
            entities.append((start, end - start, _TYPES.get(name, name), _detail(kind)))
    return text, sorted(entities)


def _detail(fields):
    if "unix_time" in fields:
        shape = fields.get("date_time_format") or _date_format(fields.get("formatting_type"))
        return fields["unix_time"], shape
    return fields.get("url") or fields.get("user_id")


def _date_format(formatting):
    """TDLib's description of how a time is shown, in the Bot API's letters."""
    if formatting is None:
        return ""
    if formatting["@type"] == "dateTimeFormattingTypeRelative":
        return "r"
    letters = "w" if formatting["show_day_of_week"] else ""
    for part in ("date", "time"):
        precision = formatting[f"{part}_precision"]["@type"].removeprefix("dateTimePartPrecision")
        letters += {"None": "", "Short": part[0], "Long": part[0].upper()}[precision]
    return letters


@contextmanager
def _without_stderr():
    """TDLib logs each request and its reply, which would bury the output of a failing test."""
    stderr, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(stderr, 2)
        os.close(stderr)
        os.close(nowhere)
