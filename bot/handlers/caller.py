"""Who is asking, and where: all that a handler needs to know of an update."""

from dataclasses import dataclass

from storage.games import MAIN, Thread


@dataclass(frozen=True, slots=True)
class Caller:
    chat_id: int
    # None for a timer, an anonymous admin, or somebody who posts as a channel.
    user_id: int | None = None
    name: str = ""
    language: str | None = None
    thread: Thread = MAIN
    # The id of the message whose button was tapped.
    tapped: int | None = None
    # Whether that message has the button: a client can send any data with any message.
    button_is_there: bool = False
    # Known to be an admin of the chat, or alone in it. Telegram is asked only when it matters.
    admin: bool = False
    # Something came from the chat itself, so it may take our messages again.
    from_chat: bool = False
    bot_username: str = ""

    @property
    def private(self) -> bool:
        return self.chat_id > 0
