"""Who is asking, and where: all that a handler needs to know of an update."""

from dataclasses import dataclass, field

from storage.chats import ChatId, Kind
from storage.messages import MAIN, Thread

THE_CARD = 1  # the id that we give to the one message of an inline chat


@dataclass(frozen=True, slots=True)
class Caller:
    chat_id: ChatId
    # None for a timer, an anonymous admin, or somebody who posts as a channel.
    user_id: int | None = None
    name: str = ""
    language: str | None = None
    thread: Thread = MAIN
    # The update shows that the chat has no topics now, whether or not it had some before.
    topics_are_off: bool = False
    # The id of the message whose button was tapped.
    tapped: int | None = None
    # Whether that message has the button: a client can send any data with any message.
    button_is_there: bool = False
    # Known to be an admin of the chat, or alone in it. Telegram is asked only when it matters.
    admin: bool = False
    # Something came from the chat itself, so it may take our messages again.
    from_chat: bool = False
    bot_username: str = ""
    # Telegram's id of the card that was tapped. It can hold a person's id, so it is never logged.
    inline_id: str | None = field(default=None, repr=False)

    @property
    def asker(self) -> int:
        """The id by which a question or a menu remembers the caller, or 0 for somebody unknown."""
        return self.user_id or 0

    @property
    def kind(self) -> Kind:
        return Kind.of(self.chat_id)

    @property
    def private(self) -> bool:
        return self.kind is Kind.PRIVATE
