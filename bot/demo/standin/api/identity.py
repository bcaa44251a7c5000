"""The methods through which the bot learns who it is, and sets its menus and its profile."""

import re
from collections.abc import Container
from typing import Any

from bot.demo.standin.api.parameters import Object, check_fields
from bot.demo.standin.api.photos import check_photo, photo_sizes
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.message import Upload, utf16_length
from bot.demo.standin.world.profile import scope_name
from bot.demo.standin.world.state import World

_LONGEST_DESCRIPTION = 512
_LONGEST_SHORT_DESCRIPTION = 120
_COMMAND = {"command": str, "description": str}
_IDS_BY_SCOPE = {
    "default": (),
    "all_private_chats": (),
    "all_group_chats": (),
    "all_chat_administrators": (),
    "chat": ("chat_id",),
    "chat_administrators": ("chat_id",),
    "chat_member": ("chat_id", "user_id"),
}


class Identity:
    def __init__(self, world: World, chat_ids: Container[int]) -> None:
        self._world = world
        self._chat_ids = chat_ids
        self._profile = world.profile

    def get_me(self) -> Object:
        return {
            **self._world.bot.to_json(),
            "can_join_groups": True,
            "can_read_all_group_messages": False,
            "supports_inline_queries": self._world.inline_mode,
        }

    def get_my_commands(
        self, *, scope: Object | None = None, language_code: str = ""
    ) -> list[Object]:
        """What was set for exactly this scope and language, with no fallback to another."""
        menu = self._profile.commands.get((self._scope(scope), _language(language_code)), {})
        return [{"command": name, "description": text} for name, text in menu.items()]

    def set_my_commands(
        self, *, commands: list[Any], scope: Object | None = None, language_code: str = ""
    ) -> bool:
        if len(commands) > 100:
            raise ApiError.bad_request("BOT_COMMANDS_TOO_MUCH")
        key = self._scope(scope), _language(language_code)
        return self._set(self._profile.commands, key, dict(map(_parse_command, commands)))

    def delete_my_commands(self, *, scope: Object | None = None, language_code: str = "") -> bool:
        return self.set_my_commands(commands=[], scope=scope, language_code=language_code)

    def get_my_description(self, *, language_code: str = "") -> Object:
        return {"description": self._profile.descriptions.get(_language(language_code), "")}

    def set_my_description(self, *, description: str = "", language_code: str = "") -> bool:
        if utf16_length(description) > _LONGEST_DESCRIPTION:
            raise ApiError.bad_request("BOT_DESC_INVALID")
        return self._set(self._profile.descriptions, _language(language_code), description)

    def get_my_short_description(self, *, language_code: str = "") -> Object:
        text = self._profile.short_descriptions.get(_language(language_code), "")
        return {"short_description": text}

    def set_my_short_description(
        self, *, short_description: str = "", language_code: str = ""
    ) -> bool:
        if utf16_length(short_description) > _LONGEST_SHORT_DESCRIPTION:
            raise ApiError.bad_request("BOT_SHARETEXT_INVALID")
        texts = self._profile.short_descriptions
        return self._set(texts, _language(language_code), short_description)

    def get_user_profile_photos(self, *, user_id: int, offset: int = 0, limit: int = 100) -> Object:
        """Nobody but the bot has a photo."""
        if user_id not in self._world.people:
            raise ApiError.bad_request("user not found")
        photos = self._profile.photos if user_id == self._world.bot.id else []
        sizes = [photo_sizes(photo, f"profile{len(photos) - n}") for n, photo in enumerate(photos)]
        return {"total_count": len(photos), "photos": sizes[offset : offset + limit]}

    def set_my_profile_photo(self, *, photo: Object) -> bool:
        kinds = {"type": str, "photo": Upload}
        if check_fields("InputProfilePhoto", photo, kinds, *kinds)["type"] != "static":
            raise ApiError.bad_request("unsupported type of profile photo")
        check_photo(photo["photo"].content, "JPEG")
        self._profile.photos.insert(0, photo["photo"].content)
        self._world.announce(self._profile)
        return True

    def _set(self, entries: dict[Any, Any], key: object, value: object) -> bool:
        """An empty value removes the entry."""
        if value:
            entries[key] = value
        else:
            entries.pop(key, None)
        self._world.announce(self._profile)
        return True

    def _scope(self, scope: Object | None) -> str:
        scope = scope or {"type": "default"}
        ids = _IDS_BY_SCOPE.get(str(scope.get("type")))
        if ids is None:
            raise ApiError.bad_request("can't parse BotCommandScope: Unsupported type specified")
        check_fields("BotCommandScope", scope, {"type": str, **dict.fromkeys(ids, int)}, *ids)
        if ids and scope["chat_id"] not in self._chat_ids:
            raise ApiError.bad_request("chat not found")
        return scope_name(scope["type"], *(scope[name] for name in ids))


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
