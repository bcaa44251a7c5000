"""A chat of two people, to which no bot can be added."""

from typing import Any

from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.chat import Chat
from bot.demo.standin.world.message import Message
from bot.demo.standin.world.person import Person
from bot.demo.standin.world.state import World


class Pair(Chat):
    """The bot knows of it only through inline queries, and taps on the cards posted here."""

    def __init__(self, world: World, chats: dict[int, Chat], *people: Person) -> None:
        super().__init__(world, chats, 6_000_000_000 + world.next_number())
        self.members.update(people)

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "type": "private"}

    def check_read(self) -> None:
        raise ApiError.bad_request("chat not found")

    def check_edit(self) -> None:
        self.check_read()

    def check_send(self, thread: int | None) -> None:
        self.check_read()

    def _bot_hears(self, message: Message) -> bool:
        return False
