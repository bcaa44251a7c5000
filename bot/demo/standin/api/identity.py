"""The methods through which the bot learns who it is, and sets its menu."""

import re
from typing import Any

from bot.demo.standin.api.parameters import Object, check_fields
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.message import utf16_length
from bot.demo.standin.world.state import World

_SCOPES = ("default", "all_private_chats", "all_group_chats", "all_chat_administrators")
_COMMAND = {"command": str, "description": str}


class Identity:
    def __init__(self, world: World) -> None:
        self._world = world

    def get_me(self) -> Object:
        return {
            **self._world.bot.to_json(),
            "can_join_groups": True,
            "can_read_all_group_messages": False,
            "supports_inline_queries": False,
        }

    def set_my_commands(
        self, *, commands: list[Any], scope: Object | None = None, language_code: str = ""
    ) -> bool:
        kind = check_fields("scope", scope or {"type": "default"}, {"type": str}, "type")["type"]
        if kind not in _SCOPES:
            raise ApiError.bad_request("can't parse BotCommandScope: Unsupported type specified")
        if len(commands) > 100:
            raise ApiError.bad_request("BOT_COMMANDS_TOO_MUCH")
        menu = dict(map(_parse_command, commands))
        self._world.profile.commands[kind, _language(language_code)] = menu
        self._world.announce(self._world.profile)
        return True


def _parse_command(given: object) -> tuple[str, str]:
    fields = check_fields("BotCommand", given, _COMMAND, *_COMMAND)
    if not re.fullmatch(r"[a-z0-9_]{1,32}", fields["command"]):
        raise ApiError.bad_request("BOT_COMMAND_INVALID")
    if not 1 <= utf16_length(fields["description"].strip()) <= 256:
        raise ApiError.bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    return fields["command"], fields["description"]


def _language(code: str) -> str:
    if not re.fullmatch(r"([a-z]{2})?", code):
        raise ApiError.bad_request("invalid language code specified")
    return code
