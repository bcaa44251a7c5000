"""What the bot has told Telegram about itself."""

from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Profile:
    """Commands by scope and language; the language "" stands for all."""

    commands: dict[tuple[str, str], dict[str, str]] = field(default_factory=dict)

    def menu(self, language: str | None, *, private: bool, admin: bool = False) -> dict[str, str]:
        """The commands that someone's app offers: the narrowest scope wins, then their language."""
        scopes = ["all_private_chats" if private else "all_group_chats", "default"]
        if admin and not private:
            scopes.insert(0, "all_chat_administrators")
        for scope in scopes:
            for code in ((language or "")[:2], ""):
                if commands := self.commands.get((scope, code)):
                    return commands
        return {}
