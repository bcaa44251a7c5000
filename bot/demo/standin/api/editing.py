"""The methods that edit a message: the bot's own, or a card that somebody posted through it."""

from bot.demo.standin.api.flood import FloodLimit
from bot.demo.standin.api.keyboards import parse_keyboard
from bot.demo.standin.api.parameters import Object
from bot.demo.standin.api.texts import read_caption, read_text, refuse_mentions
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.chat import Chat
from bot.demo.standin.world.group import Group
from bot.demo.standin.world.message import Message
from bot.demo.standin.world.state import World

_NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)


class Editing:
    def __init__(self, world: World, chats: dict[int, Chat], flood_limit: FloodLimit) -> None:
        self._world = world
        self._chats = chats
        self._flood_limit = flood_limit

    def edit_message_text(
        self,
        *,
        chat_id: int | None = None,
        message_id: int | None = None,
        inline_message_id: str | None = None,
        text: str,
        parse_mode: str | None = None,
        link_preview_options: Object | None = None,
        reply_markup: Object | None = None,
    ) -> Object | bool:
        content = read_text(
            text, parse_mode, link_preview_options, self._world.people, too_long="MESSAGE_TOO_LONG"
        )
        message = self._editable(chat_id, message_id, inline_message_id)
        if message.attachment:
            raise ApiError.bad_request("there is no text in the message to edit")
        if message.inline_id:
            refuse_mentions(content)
        return self._edit(message, content, reply_markup)

    def edit_message_caption(
        self,
        *,
        chat_id: int,
        message_id: int,
        caption: str = "",
        parse_mode: str | None = None,
        reply_markup: Object | None = None,
    ) -> Object | bool:
        content = read_caption(caption, parse_mode, self._world.people)
        message = self._editable(chat_id, message_id)
        if not message.attachment:
            raise ApiError.bad_request("there is no caption in the message to edit")
        return self._edit(message, content, reply_markup)

    def edit_message_reply_markup(
        self,
        *,
        chat_id: int | None = None,
        message_id: int | None = None,
        inline_message_id: str | None = None,
        reply_markup: Object | None = None,
        # python-telegram-bot adds its `Defaults` to this call too, and Telegram passes over them.
        parse_mode: str | None = None,
        link_preview_options: Object | None = None,
    ) -> Object | bool:
        message = self._editable(chat_id, message_id, inline_message_id)
        return self._edit(message, {}, reply_markup)

    def _editable(
        self, chat_id: int | None, message_id: int | None, inline_id: str | None = None
    ) -> Message:
        match chat_id, message_id, inline_id:
            case int(chat), int(message), None:
                return self._own_message(chat, message)
            case None, None, str(card):
                return self._inline_message(card)
        raise ApiError.bad_request("message identifier is not specified")

    def _own_message(self, chat_id: int, message_id: int) -> Message:
        chat = self._chats.get(chat_id)
        if chat is None:
            raise ApiError.bad_request("chat not found")
        chat.check_edit()
        message = chat.find(message_id)
        if message is None:
            raise ApiError.bad_request("message to edit not found")
        chat.check_change(message)
        if message.sender is not self._world.bot or message.force_reply:
            raise ApiError.bad_request("message can't be edited")
        return message

    def _inline_message(self, inline_id: str) -> Message:
        message = self._world.inline_messages.get(inline_id)
        if message is None:
            raise ApiError.bad_request("Invalid inline message identifier specified")
        if message.deleted:
            raise ApiError.bad_request("MESSAGE_ID_INVALID")
        if message.refuses_edits:
            raise ApiError.bad_request("MESSAGE_AUTHOR_REQUIRED")
        return message

    def _edit(self, message: Message, content: Object, markup: Object | None) -> Object | bool:
        content["rows"] = parse_keyboard(markup, inline_mode=self._world.inline_mode)
        if message.inline_id or isinstance(message.chat, Group):
            self._flood_limit.spend(message.chat.id, self._world.now())
        # The HTML is not compared: `<b>` changed to `<strong>` is no change to Telegram.
        if all(getattr(message, name) == new for name, new in content.items() if name != "html"):
            raise ApiError.bad_request(_NOT_MODIFIED)
        for name, new in content.items():
            setattr(message, name, new)
        message.chat.mark_edited(message)
        return True if message.inline_id else message.to_json()
