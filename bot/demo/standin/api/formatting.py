"""Telegram's HTML: a few tags, strictly nested, turned into a text and its entities."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.message import Entity, commands_in, utf16_length
from bot.demo.standin.world.person import Person

_MOST_ENTITIES = 100
_TYPES = {
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "tg-time": "date_time",
}
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_TAG_NAME = re.compile(r"<(/?)([^\s>]*)")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([A-Za-z0-9.-]+)))?""")
_TAG_END = re.compile(r"\s*>")
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)(?![A-Za-z])|#(\d{1,7})|#x([0-9A-Fa-f]{1,6}));?")
# Relative, or else any of the day of the week, a short or long date, and a short or long time.
_DATE_FORMAT = re.compile("r|w?[dD]?[tT]?")
_MENTION = re.compile(r"tg://user\?id=(\d+)")


@dataclass(frozen=True, slots=True)
class _OpenTag:
    name: str
    attributes: dict[str, str]
    offset: int


def parse_text(
    source: str, parse_mode: str | None, people: Mapping[int, Person]
) -> tuple[str, tuple[Entity, ...]]:
    """What a message shows: the text without blank ends, and its entities, outermost first."""
    if parse_mode is None:
        text, entities = source, list[Entity]()
    elif parse_mode.lower() == "html":
        text, entities = _parse_html(source, people)
    else:
        raise ApiError.bad_request("unsupported parse_mode")
    text, entities = _trim(text, entities)
    entities.sort(key=lambda entity: (entity.offset, -entity.length))
    entities[_MOST_ENTITIES:] = [
        command for command in commands_in(text) if not _is_covered(command, entities)
    ]
    return text, tuple(sorted(entities, key=lambda entity: (entity.offset, -entity.length)))


def _parse_html(source: str, people: Mapping[int, Person]) -> tuple[str, list[Entity]]:
    pieces: list[str] = []
    entities: list[Entity] = []
    open_tags: list[_OpenTag] = []
    position = offset = 0
    while (tag := _TAG_NAME.search(source, position)) is not None:
        pieces.append(_unescape(source[position : tag.start()]))
        offset += utf16_length(pieces[-1])
        name = tag[2].lower()
        if not tag[1]:
            attributes, position = _read_start_tag(name, tag)
            open_tags.append(_OpenTag(name, attributes, offset))
            continue
        if not open_tags:
            raise _refusal(f"Unexpected end tag {_place(tag)}")
        if (end := _TAG_END.match(source, tag.end())) is None:
            raise _refusal(f"Unclosed end tag {_place(tag)}")
        opened, position = open_tags.pop(), end.end()
        if name != opened.name:
            raise _refusal(
                f'Unmatched end tag {_place(tag)}, expected "</{opened.name}>", found "</{name}>"'
            )
        if entity := _entity(opened, offset, people):
            entities.append(entity)
    if open_tags:
        raise _refusal(f'Can\'t find end tag corresponding to start tag "{open_tags[-1].name}"')
    return "".join(pieces) + _unescape(source[position:]), entities


def _read_start_tag(name: str, tag: re.Match[str]) -> tuple[dict[str, str], int]:
    if name not in _TYPES:
        raise _refusal(f'Unsupported start tag "{name}" {_place(tag)}')
    attributes, position = {}, tag.end()
    while found := _ATTRIBUTE.match(tag.string, position):
        attributes[found[1].lower()] = _unescape(found[2] or found[3] or found[4] or "")
        position = found.end()
    if (end := _TAG_END.match(tag.string, position)) is None:
        raise _refusal(f"Unclosed start tag {_place(tag)}")
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _refusal(f'Tag "span" must have class "tg-spoiler" {_place(tag)}')
    return attributes, end.end()


def _entity(tag: _OpenTag, end: int, people: Mapping[int, Person]) -> Entity | None:
    """None for a link that leads nowhere: Telegram keeps its text and drops the link."""
    span = tag.offset, end - tag.offset
    if tag.name == "a":
        url = tag.attributes.get("href", "")
        if mention := _MENTION.fullmatch(url):
            person = people.get(int(mention[1]))
            return Entity("text_mention", *span, user=person) if person else None
        is_link = url.startswith(("https://", "http://", "tg://"))
        return Entity("text_link", *span, details={"url": url}) if is_link else None
    if tag.name == "tg-time":
        return Entity("date_time", *span, details=_date_time(tag.attributes))
    if tag.name == "blockquote" and "expandable" in tag.attributes:
        return Entity("expandable_blockquote", *span)
    return Entity(_TYPES[tag.name], *span)


def _date_time(attributes: dict[str, str]) -> dict[str, str | int]:
    """Telegram would drop a time that is out of range, or silently show another."""
    unix, shape = attributes.get("unix", ""), attributes.get("format", "")
    if not _DATE_FORMAT.fullmatch(shape):
        raise _refusal("Invalid date format used")
    if not re.fullmatch("[0-9]{1,10}", unix) or not 0 < int(unix) < 2**31:
        raise _refusal('Tag "tg-time" must have a Unix time')
    return {"unix_time": int(unix), "date_time_format": shape}


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    if reference[1]:
        return _NAMED[reference[1]]
    code = int(reference[2]) if reference[2] else int(reference[3], 16)
    if 0xD800 <= code <= 0xDFFF:
        raise _refusal("Text contains invalid Unicode characters after decoding HTML entities")
    return chr(code) if 0 < code < 0x10FFFF else reference[0]


def _trim(text: str, entities: list[Entity]) -> tuple[str, list[Entity]]:
    trimmed = text.strip(" \n")
    lead, size = len(text) - len(text.lstrip(" \n")), utf16_length(trimmed)
    kept = []
    for entity in entities:
        start = max(entity.offset - lead, 0)
        length = min(entity.offset + entity.length - lead, size) - start
        if length > 0:
            moved = (start, length) != (entity.offset, entity.length)
            kept.append(replace(entity, offset=start, length=length) if moved else entity)
    return trimmed, kept


def _is_covered(command: Entity, entities: list[Entity]) -> bool:
    return any(
        entity.type in ("code", "pre", "text_link", "text_mention")
        and entity.offset < command.offset + command.length
        and command.offset < entity.offset + entity.length
        for entity in entities
    )


def _place(tag: re.Match[str]) -> str:
    return f"at byte offset {len(tag.string[: tag.start()].encode())}"


def _refusal(detail: str) -> ApiError:
    return ApiError.bad_request(f"can't parse entities: {detail}")
