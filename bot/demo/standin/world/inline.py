"""What is asked by typing the bot's name in a chat, and the cards that the bot offers in answer."""

import hashlib
import struct
from base64 import urlsafe_b64encode
from dataclasses import dataclass, field

from bot.demo.standin.world.message import Conversation, Entity, Rows
from bot.demo.standin.world.person import Person

_DATA_CENTRE = 2


@dataclass(frozen=True, slots=True)
class Card:
    """An article: its title and description are in the list, and the rest is what gets posted."""

    id: str
    title: str
    description: str
    text: str
    html: str = field(repr=False)
    entities: tuple[Entity, ...] = field(repr=False)
    rows: Rows

    @property
    def content(self) -> dict[str, object]:
        """The fields of the Message that it becomes."""
        return {"text": self.text, "html": self.html, "entities": self.entities, "rows": self.rows}


@dataclass(frozen=True, slots=True)
class StartButton:
    """Shown above the results. It opens the bot's private chat with `/start <start_parameter>`."""

    text: str
    start_parameter: str


@dataclass(eq=False, slots=True)
class InlineQuery:
    """The last four fields are None until the bot answers."""

    id: str
    person: Person
    chat: Conversation = field(repr=False)
    text: str
    time: float
    results: list[Card] | None = None
    is_personal: bool | None = None
    cache_time: int | None = None
    button: StartButton | None = None


def inline_id(owner_id: int, message_id: int, serial: int) -> str:
    """A card's id as Telegram packs it: a data centre, an owner, a message and a hash."""
    access_hash = hashlib.sha256(b"%d" % serial).digest()[:8]
    packed = struct.pack("<iqi", _DATA_CENTRE, owner_id, message_id) + access_hash
    return urlsafe_b64encode(packed).decode()
