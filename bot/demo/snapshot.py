"""Everything that the page shows, as JSON. Texts travel with their entities, never as HTML."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from bot.demo.cast import Family, mover_in
from bot.demo.standin import Chat, Message, Person, StandIn

Object = dict[str, Any]


def snapshot(telegram: StandIn, families: Sequence[Family], language: str | None) -> Object:
    return {
        "language": language,
        "now": telegram.now(),
        "bot": {"id": telegram.bot.id, "username": telegram.username},
        "families": {family.language: _family(telegram, family) for family in families},
    }


def _family(telegram: StandIn, family: Family) -> Object:
    return {
        "title": family.group.title,
        "group": _chat(family.group),
        "pair": {**_chat(family.pair), "members": [person.id for person in family.pair.members]},
        "people": [_person(telegram, family, person) for person in family.people],
    }


def _person(telegram: StandIn, family: Family, person: Person) -> Object:
    is_admin = person in family.group.admins
    return {
        "id": person.id,
        "name": person.name,
        "private": _chat(telegram.private(person)),
        "menus": {
            "private": telegram.profile.menu(person.language, private=True),
            "group": telegram.profile.menu(person.language, private=False, admin=is_admin),
        },
    }


def _chat(chat: Chat) -> Object:
    mover = mover_in(chat)
    return {
        "id": chat.id,
        "mover": mover.id if mover else None,
        "messages": [_message(message) for message in chat.messages if not message.service],
    }


def _message(message: Message) -> Object:
    quoted, document = message.reply_to, message.document
    return {
        **_outline(message),
        "date": message.date,
        "entities": [entity.to_json() for entity in message.entities],
        "rows": [[button.to_json() for button in row] for row in message.rows],
        "replyTo": _outline(quoted) if quoted and not quoted.deleted else None,
        "forceReply": asdict(message.force_reply) if message.force_reply else None,
        "viaBot": message.via_bot is not None,
        "photo": _photo(message),
        "document": {"name": document.name, "size": len(document.content)} if document else None,
    }


def _photo(message: Message) -> Object | None:
    """Its size, so that the page can keep room for it while it loads."""
    sizes = (message.attachment or {}).get("photo")
    return {side: sizes[-1][side] for side in ("width", "height")} if sizes else None


def _outline(message: Message) -> Object:
    return {"id": message.id, "sender": message.sender.id, "text": message.text}
