"""What is asked by typing the bot's name in a chat, and the cards that the bot offers in answer."""

from dataclasses import dataclass, field

from bot.demo.standin.world.message import Conversation, Entity, Rows
from bot.demo.standin.world.person import Person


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


@dataclass(eq=False, slots=True)
class InlineQuery:
    """The last three fields are None until the bot answers."""

    id: str
    person: Person
    chat: Conversation = field(repr=False)
    text: str
    time: float
    results: list[Card] | None = None
    is_personal: bool | None = None
    cache_time: int | None = None
