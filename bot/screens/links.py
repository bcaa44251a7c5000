"""Links into Telegram."""

from urllib.parse import quote, urlencode

from storage.chats import ChatId

TUTORIAL, DAILY, ADDED, WAY_IN = "tutorial", "daily", "play", "welcome"


def add_to_group(username: str) -> str:
    return f"https://t.me/{username}?startgroup={ADDED}"


def tutorial(username: str) -> str:
    """Opens the private chat, which then sends `/start tutorial`."""
    return f"https://t.me/{username}?start={TUTORIAL}"


def daily(username: str) -> str:
    """Opens the private chat, which then sends `/start daily`."""
    return f"https://t.me/{username}?start={DAILY}"


def share(link: str, text: str) -> str:
    """Lets a person choose a chat, and drafts the link and the text there."""
    return "https://t.me/share/url?" + urlencode({"url": link, "text": text}, quote_via=quote)


def to_message(supergroup_id: ChatId, message_id: int | None) -> str:
    """A link to a message or a topic, which works only for the supergroup's members.

    A topic has the id of its first message, and the General topic has the id 1.
    """
    return f"https://t.me/c/{str(supergroup_id).removeprefix('-100')}/{message_id or 1}"
