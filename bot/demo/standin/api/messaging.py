"""The methods that act in a chat, other than edits. Each takes the Bot API's parameters."""

from bot.demo.standin.api.flood import FloodLimit
from bot.demo.standin.api.keyboards import parse_markup
from bot.demo.standin.api.parameters import Object, check_fields
from bot.demo.standin.api.photos import check_photo, photo_sizes
from bot.demo.standin.api.texts import read_caption, read_text
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.chat import Chat
from bot.demo.standin.world.group import Group
from bot.demo.standin.world.links import start_payload
from bot.demo.standin.world.membership import chat_member
from bot.demo.standin.world.message import Answer, Message, Upload, utf16_length
from bot.demo.standin.world.state import World

_LONGEST_ANSWER = 200
_DELETABLE_FOR = 48 * 60 * 60
_REPLY = {
    "message_id": int,
    "chat_id": int,
    "allow_sending_without_reply": bool,
    "quote_parse_mode": str,
}


class Messaging:
    def __init__(self, world: World, chats: dict[int, Chat], flood_limit: FloodLimit) -> None:
        self._world = world
        self._chats = chats
        self._flood_limit = flood_limit

    def send_message(
        self,
        *,
        chat_id: int,
        text: str,
        parse_mode: str | None = None,
        link_preview_options: Object | None = None,
        message_thread_id: int | None = None,
        reply_parameters: Object | None = None,
        reply_markup: Object | None = None,
        disable_notification: bool = False,
    ) -> Object:
        content = read_text(
            text,
            parse_mode,
            link_preview_options,
            self._world.people,
            too_long="message is too long",
        )
        content["silent"] = disable_notification
        return self._send(chat_id, message_thread_id, reply_parameters, reply_markup, content)

    def send_photo(
        self,
        *,
        chat_id: int,
        photo: Upload | str,
        caption: str = "",
        parse_mode: str | None = None,
        message_thread_id: int | None = None,
        reply_parameters: Object | None = None,
        reply_markup: Object | None = None,
        disable_notification: bool = False,
    ) -> Object:
        photos = self._world.photos
        if isinstance(photo, Upload):
            check_photo(photo.content, "PNG", "JPEG")
            file_id, picture = f"photo{self._world.next_number()}", photo.content
        elif photo in photos:
            file_id, picture = photo, photos[photo]
        else:
            raise ApiError.bad_request("wrong file identifier/HTTP URL specified")
        content = read_caption(caption, parse_mode, self._world.people)
        content["attachment"] = {"photo": photo_sizes(picture, file_id)}
        content.update(photo=picture, silent=disable_notification)
        sent = self._send(chat_id, message_thread_id, reply_parameters, reply_markup, content)
        photos[file_id] = picture
        return sent

    def send_document(
        self,
        *,
        chat_id: int,
        document: Upload,
        caption: str = "",
        parse_mode: str | None = None,
        message_thread_id: int | None = None,
        reply_parameters: Object | None = None,
        reply_markup: Object | None = None,
        disable_notification: bool = False,
    ) -> Object:
        if not document.content:
            raise ApiError.bad_request("file must be non-empty")
        content = read_caption(caption, parse_mode, self._world.people)
        file = dict.fromkeys(("file_id", "file_unique_id"), f"file{self._world.next_number()}")
        content["attachment"] = {"document": {**file, "file_name": document.name}}
        content.update(document=document, silent=disable_notification)
        return self._send(chat_id, message_thread_id, reply_parameters, reply_markup, content)

    def delete_message(self, *, chat_id: int, message_id: int) -> bool:
        chat, bot = self._chat(chat_id), self._world.bot
        chat.check_read()
        message = chat.find(message_id)
        if message is None:
            raise ApiError.bad_request("message to delete not found")
        chat.check_change(message)
        allowed = message.sender is bot or bot in chat.admins or not isinstance(chat, Group)
        if not allowed or self._world.now() - message.date > _DELETABLE_FOR:
            raise ApiError.bad_request("message can't be deleted")
        chat.delete(message)
        return True

    def answer_callback_query(
        self,
        *,
        callback_query_id: str,
        text: str = "",
        show_alert: bool = False,
        url: str | None = None,
        cache_time: int = 0,
    ) -> bool:
        if utf16_length(text) > _LONGEST_ANSWER:
            raise ApiError.bad_request("MESSAGE_TOO_LONG")
        if cache_time < 0:
            raise ApiError.bad_request("cache_time must not be negative")
        if url is not None and not start_payload(url, self._world.bot.username):
            raise ApiError.bad_request("URL_INVALID")
        tap = self._world.open_taps.take(callback_query_id)
        tap.answer, tap.answered_at = Answer(text, show_alert, url), self._world.now()
        self._world.announce(tap)
        return True

    def get_chat_member(self, *, chat_id: int, user_id: int) -> Object:
        chat, person = self._chat(chat_id), self._world.people.get(user_id)
        # Telegram answers a bot's question about itself even in a group that has been upgraded.
        if person is not self._world.bot or not (isinstance(chat, Group) and chat.upgraded_to):
            chat.check_read()
        if person is None:
            raise ApiError.bad_request("user not found")
        return chat_member(person, chat.status_of(person) if isinstance(chat, Group) else "member")

    def send_chat_action(self, *, chat_id: int, action: str) -> bool:
        self._chat(chat_id).check_send(None)
        if action != "typing":
            raise ApiError.bad_request("wrong parameter action in request")
        return True

    def _chat(self, chat_id: int) -> Chat:
        if chat_id not in self._chats:
            raise ApiError.bad_request("chat not found")
        return self._chats[chat_id]

    def _send(
        self,
        chat_id: int,
        thread: int | None,
        reply: Object | None,
        markup: Object | None,
        content: Object,
    ) -> Object:
        chat = self._chat(chat_id)
        rows, force_reply = parse_markup(markup, inline_mode=self._world.inline_mode)
        if isinstance(chat, Group):
            chat.check_read()  # An upgrade or a removal is reported before a lost reply target.
        quoted, thread = _quoted(chat, reply) if reply else None, chat.topic_named(thread)
        if quoted and thread is None:
            thread = chat.thread_under(quoted)
            chat.check_send(thread if chat.forum else None)
        else:
            chat.check_send(thread)
        if isinstance(chat, Group):
            chat.check_slow_mode()
            self._flood_limit.spend(chat_id, self._world.now())
        content.update(thread=thread, reply_to=quoted, rows=rows, force_reply=force_reply)
        return chat.post(self._world.bot, **content).to_json()


def _quoted(chat: Chat, reply: Object) -> Message | None:
    check_fields("reply_parameters", reply, _REPLY, "message_id")
    quoted = chat.find(reply["message_id"]) if reply.get("chat_id", chat.id) == chat.id else None
    if quoted and chat.bot_can_reply_to(quoted):
        return quoted
    if not reply.get("allow_sending_without_reply"):
        raise ApiError.bad_request("message to be replied not found")
    return None
