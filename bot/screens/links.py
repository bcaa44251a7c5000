"""Links into Telegram."""

TUTORIAL, ADDED = "tutorial", "play"


def add_to_group(username: str) -> str:
    return f"https://t.me/{username}?startgroup={ADDED}"


def tutorial(username: str) -> str:
    """Opens the private chat, which then sends `/start tutorial`."""
    return f"https://t.me/{username}?start={TUTORIAL}"
