"""Messages, their buttons, and the taps on them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from html import escape
from typing import Any, Protocol

from bot.demo.standin.world.person import Person

_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


@dataclass(frozen=True, slots=True)
class Entity:
    """A span of a text, counted in UTF-16 units. `details` holds other fields, such as `url`."""

    type: str
    offset: int
    length: int
    user: Person | None = None
    details: dict[str, str | int] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        entity = {"type": self.type, "offset": self.offset, "length": self.length, **self.details}
        return {**entity, "user": self.user.to_json()} if self.user else entity


def commands_in(text: str) -> tuple[Entity, ...]:
    """The /commands that Telegram finds by itself in any text."""
    if "/" not in text:
        return ()
    return tuple(
        Entity("bot_command", utf16_length(text[: found.start()]), len(found[0]))
        for found in _COMMAND.finditer(text)
    )


def plain_text(text: str) -> dict[str, Any]:
    """The fields of a Message that hold a text with no formatting."""
    return {"text": text, "html": escape(text, quote=False), "entities": commands_in(text)}


@dataclass(frozen=True, slots=True)
class Button:
    """An inline button, which has callback data, or a URL, or opens the picker of chats.

    `chat_choice` holds the fields of `switch_inline_query_chosen_chat`.
    """

    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    chat_choice: tuple[tuple[str, str | bool], ...] = ()

    @property
    def chooses_chat(self) -> bool:
        return bool(self.chat_choice)

    def to_json(self) -> dict[str, Any]:
        button = {
            "text": self.text,
            "callback_data": self.data,
            "url": self.url,
            "style": self.style,
            "switch_inline_query_chosen_chat": dict(self.chat_choice),
        }
        return {key: value for key, value in button.items() if value}


Rows = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True, slots=True)
class ForceReply:
    selective: bool = False
    placeholder: str = ""


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    content: bytes = field(repr=False)


class Conversation(Protocol):
    """What a message knows of the chat that holds it."""

    id: int
    forum: bool

    def tap(self, person: Person, message: Message, data: str) -> Tap: ...

    def mark_edited(self, message: Message) -> None: ...

    def thread_under(self, message: Message) -> int | None: ...

    def quoted_by(self, message: Message) -> Message | None: ...

    def to_json(self) -> dict[str, Any]: ...


@dataclass(eq=False, slots=True)
class Message:
    """A message as it stands now: edits change it in place. `copy.copy` takes a snapshot.

    `text` is the caption of a photo or a document. `thread` is its topic in a forum, and in any
    other supergroup the first message of its chain of replies, such as a channel's post.
    `attachment`, `forwarding` and `service` hold fields in the Bot API's own words.
    A card that somebody posted has `via_bot`, and the `inline_id` by which that bot edits it.
    Set its `refuses_edits`, and Telegram denies the bot those edits, though taps still arrive.
    `seen_at` is when an update last showed the message to the bot.
    """

    chat: Conversation = field(repr=False)
    id: int
    sender: Person
    date: int
    text: str = ""
    html: str = field(default="", repr=False)
    entities: tuple[Entity, ...] = field(default=(), repr=False)
    rows: Rows = ()
    force_reply: ForceReply | None = None
    thread: int | None = None
    reply_to: Message | None = field(default=None, repr=False)
    photo: bytes | None = field(default=None, repr=False)
    document: Upload | None = None
    attachment: dict[str, Any] | None = field(default=None, repr=False)
    silent: bool = False
    forwarding: dict[str, Any] | None = None
    sender_chat: dict[str, Any] | None = None
    service: dict[str, Any] | None = None
    via_bot: Person | None = None
    inline_id: str | None = None
    refuses_edits: bool = field(default=False, repr=False)
    seen_at: float | None = field(default=None, repr=False)
    edits: int = 0
    edit_date: int | None = None
    deleted: bool = False

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.rows for button in row]

    @property
    def mentions(self) -> list[Person]:
        return [entity.user for entity in self.entities if entity.user]

    def to_json(self, *, with_reply: bool = True) -> dict[str, Any]:
        message: dict[str, Any] = {
            "message_id": self.id,
            "from": self.sender.to_json(),
            "chat": self.chat.to_json(),
            "date": self.date,
            **self._content(),
        }
        # In a supergroup without topics, a message that is in no thread carries its own id.
        if (thread := self.chat.thread_under(self)) is not None:
            message["message_thread_id"] = thread
            if self.chat.forum:
                message["is_topic_message"] = True
        if self.forwarding:
            message.update(self.forwarding)
        if self.sender_chat:
            message["sender_chat"] = self.sender_chat
        if self.via_bot:
            message["via_bot"] = self.via_bot.to_json()
        if self.edit_date is not None:
            message["edit_date"] = self.edit_date
        if with_reply and (quoted := self.chat.quoted_by(self)):
            message["reply_to_message"] = quoted.to_json(with_reply=False)
        if self.rows:
            keyboard = [[button.to_json() for button in row] for row in self.rows]
            message["reply_markup"] = {"inline_keyboard": keyboard}
        return message

    def _content(self) -> dict[str, Any]:
        if self.service:
            return self.service
        content = dict(self.attachment or {})
        text, entities = ("caption", "caption_entities") if content else ("text", "entities")
        if self.text:
            content[text] = self.text
        if self.entities:
            content[entities] = [entity.to_json() for entity in self.entities]
        return content


@dataclass(frozen=True, slots=True)
class Answer:
    """What the one who tapped sees: a toast, an alert to dismiss, or nothing if `text` is empty."""

    text: str
    alert: bool = False
    url: str | None = None

    @property
    def opens(self) -> str | None:
        """The link that the app follows. It ignores the link of an answer that has a text."""
        return None if self.text else self.url


@dataclass(eq=False, slots=True)
class Tap:
    id: str
    person: Person
    message: Message = field(repr=False)
    data: str
    time: float
    answer: Answer | None = None
    answered_at: float | None = None
