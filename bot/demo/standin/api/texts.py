"""A message's text or caption: parsed, held to its limits, and returned as a Message's fields."""

from collections.abc import Mapping
from html import escape

from bot.demo.standin.api.formatting import parse_text
from bot.demo.standin.api.parameters import Object, check_fields
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.message import utf16_length
from bot.demo.standin.world.person import Person

_MOST_SOURCE_BYTES = 32_768
_LONGEST_TEXT = 4096
_LONGEST_CAPTION = 1024
_LINK_PREVIEW = {
    "url": str,
    "is_disabled": bool,
    "prefer_small_media": bool,
    "prefer_large_media": bool,
    "show_above_text": bool,
}

People = Mapping[int, Person]


def read_text(
    source: str, mode: str | None, preview: Object | None, people: People, *, too_long: str
) -> Object:
    """`too_long` is the refusal, which Telegram words differently for a send and for an edit."""
    check_fields("link_preview_options", preview or {}, _LINK_PREVIEW)
    content = _read(source, mode, people, _LONGEST_TEXT, too_long)
    if not content["text"]:
        raise ApiError.bad_request("message text is empty")
    return content


def read_caption(source: str, mode: str | None, people: People) -> Object:
    return _read(source, mode, people, _LONGEST_CAPTION, "message caption is too long")


def refuse_mentions(content: Object) -> None:
    """For the text of an inline message."""
    if any(entity.user for entity in content["entities"]):
        raise ApiError.bad_request("ENTITY_MENTION_USER_INVALID")


def _read(source: str, mode: str | None, people: People, longest: int, too_long: str) -> Object:
    if len(source.encode()) > _MOST_SOURCE_BYTES:
        raise ApiError.bad_request("text is too long")
    text, entities = parse_text(source, mode, people)
    if utf16_length(text) > longest:
        raise ApiError.bad_request(too_long)
    html = source if mode else escape(source, quote=False)
    return {"text": text, "entities": entities, "html": html}
