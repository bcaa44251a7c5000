"""What the bot has told Telegram about itself."""

from dataclasses import dataclass, field

Menu = dict[str, str]
"""Commands and their descriptions, in order."""


def scope_name(kind: str, *ids: int) -> str:
    """A scope as a key: `default`, or `chat_member:-1002:7` for one that names a chat or a user."""
    return ":".join([kind, *map(str, ids)])


@dataclass(eq=False, slots=True)
class Profile:
    """Menus by scope and language, and descriptions by language. The language "" is for all."""

    commands: dict[tuple[str, str], Menu] = field(default_factory=dict)
    descriptions: dict[str, str] = field(default_factory=dict)
    short_descriptions: dict[str, str] = field(default_factory=dict)
    photos: list[bytes] = field(default_factory=list, repr=False)
    """The newest, which is the one on show, comes first."""

    def menu(
        self,
        language: str | None,
        *,
        private: bool,
        admin: bool = False,
        chat_id: int = 0,
        user_id: int = 0,
    ) -> Menu:
        """The commands that someone's app offers: the narrowest scope wins, then their language."""
        scopes = {
            scope_name("chat_member", chat_id, user_id): not private,
            scope_name("chat_administrators", chat_id): admin and not private,
            scope_name("chat", chat_id): True,
            "all_chat_administrators": admin and not private,
            "all_group_chats": not private,
            "all_private_chats": private,
            "default": True,
        }
        for scope, applies in scopes.items():
            for code in ((language or "")[:2], ""):
                if applies and (commands := self.commands.get((scope, code))):
                    return commands
        return {}
