"""What people do in any chat, and the private chat with the bot."""

from abc import ABC, abstractmethod
from itertools import count
from typing import Any

from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.inline import InlineQuery, inline_id
from bot.demo.standin.world.message import Message, Tap, plain_text
from bot.demo.standin.world.person import ANONYMOUS_ADMIN, CHANNEL, Person
from bot.demo.standin.world.state import World

A_CHANNEL = {"id": -1009000000001, "type": "channel", "title": "A channel"}
_SUPERGROUP_ZERO = -1_000_000_000_000  # The Bot API counts the ids of supergroups down from here.
_LONG_AGO = 1_500_000_000


class Chat(ABC):
    """`messages` is what the chat shows, oldest first. Whoever acts in it becomes a member.

    A new chat enters itself in `chats`, where the API finds it by its id.
    """

    supergroup = forum = False

    def __init__(self, world: World, chats: dict[int, "Chat"], chat_id: int) -> None:
        self.id = chat_id
        self.messages: list[Message] = []
        self.members: set[Person] = set()
        self.admins: set[Person] = set()
        self._world = world
        self._message_ids = count(2)  # 1 would be mistaken for a forum's General topic.
        self._chats = chats
        chats[chat_id] = self

    def say(
        self,
        person: Person,
        text: str,
        *,
        thread: int | None = None,
        reply_to: Message | None = None,
        date: float | None = None,
        anonymous: bool = False,
        as_channel: bool = False,
        forwarded: bool = False,
    ) -> Message:
        """Send a text. `anonymous` is an admin who posts as the group.

        Outside a forum, to write in a `thread` is to reply to its first message, as in the apps.
        """
        self.members.add(person)
        sender, sender_chat = person, None
        if anonymous:
            sender, sender_chat = ANONYMOUS_ADMIN, self.to_json()
        elif as_channel:
            sender, sender_chat = CHANNEL, A_CHANNEL
        if thread and not reply_to and not self.forum:
            reply_to = self.find(thread)
        origin = {"type": "hidden_user", "sender_user_name": "Someone", "date": _LONG_AGO}
        message = self.post(
            sender,
            date=date,
            **plain_text(text),
            thread=self.thread_under(reply_to) if reply_to else thread,
            reply_to=reply_to,
            sender_chat=sender_chat,
            forwarding={"forward_origin": origin} if forwarded else None,
        )
        self._tell_bot("message", message)
        return message

    def edit(self, message: Message, text: str) -> None:
        """Edit a person's own message."""
        for name, value in plain_text(text).items():
            setattr(message, name, value)
        self.mark_edited(message)
        self._tell_bot("edited_message", message)

    def tap(self, person: Person, message: Message, data: str) -> Tap:
        """Tap a button. Any `data` will do, since an app may show an outdated keyboard."""
        self.members.add(person)
        tap = Tap(self._world.next_query_id(), person, message, data, self._world.now())
        self._world.open_taps.add(tap)
        query: dict[str, Any] = {
            "id": tap.id,
            "from": person.to_json(),
            "chat_instance": str(~self.id),  # It tells chats apart, and is no chat's id.
            "data": data,
        }
        if message.inline_id:
            query["inline_message_id"] = message.inline_id
        elif message.deleted:
            query["message"] = {"chat": self.to_json(), "message_id": message.id, "date": 0}
        else:
            query["message"] = self._show_to_bot(message)
        self._world.updates.push({"callback_query": query}, lane=person.id)
        return tap

    def ask_inline(self, person: Person, text: str = "") -> InlineQuery:
        """Type the bot's name, and then `text`. With inline mode off, the bot is not asked."""
        self.members.add(person)
        query = InlineQuery(self._world.next_query_id(), person, self, text, self._world.now())
        if self._world.inline_mode:
            self._world.open_queries.add(query)
            asked = {
                "id": query.id,
                "from": person.to_json(),
                "chat_type": "sender" if self.id == person.id else self.to_json()["type"],
                "query": text,
                "offset": "",
            }
            self._world.updates.push({"inline_query": asked}, lane=person.id)
        return query

    def send_inline(self, query: InlineQuery, index: int = 0) -> Message:
        """Pick one of the cards on offer, which posts it as the asker's own message."""
        if not query.results:
            raise ValueError("the bot has offered no card")
        content: dict[str, Any] = query.results[index].content
        message = self.post(query.person, via_bot=self._world.bot, **content)
        # A supergroup's messages belong to the group. Elsewhere they belong to their sender.
        owner_id = self.id - _SUPERGROUP_ZERO if self.supergroup else query.person.id
        message.inline_id = inline_id(owner_id, message.id, self._world.next_number())
        self._world.inline_messages[message.inline_id] = message
        self._tell_bot("message", message)
        return message

    def delete(self, message: Message) -> None:
        """Delete a message. The bot is not told."""
        self.messages.remove(message)
        message.deleted = True
        self._world.announce(message)

    def find(self, message_id: int) -> Message | None:
        return next((each for each in reversed(self.messages) if each.id == message_id), None)

    # The methods below are for the stand-in's own use, not for tests.

    def post(self, sender: Person, *, date: float | None = None, **content: Any) -> Message:
        sent = int(self._world.now() if date is None else date)
        message = Message(self, next(self._message_ids), sender, sent, **content)
        self.messages.append(message)
        if self._world.kept_messages:
            del self.messages[: -self._world.kept_messages]
        self._world.announce(message)
        return message

    def mark_edited(self, message: Message) -> None:
        message.edits += 1
        message.edit_date = int(self._world.now())
        self._world.announce(message)

    def thread_under(self, message: Message) -> int | None:
        """The thread in which a reply to this message lands."""
        return message.thread

    def topic_named(self, thread: int | None) -> int | None:
        """The topic that is meant by a send's `message_thread_id`."""
        return thread

    def quoted_by(self, message: Message) -> Message | None:
        return message.reply_to if message.reply_to and not message.reply_to.deleted else None

    def bot_can_reply_to(self, message: Message) -> bool:
        return True

    def check_change(self, message: Message) -> None:  # noqa: B027 - only a group has such rules
        """Raise if the chat's own rules keep the bot from editing or deleting this for now."""

    @abstractmethod
    def to_json(self) -> dict[str, Any]: ...

    @abstractmethod
    def check_read(self) -> None:
        """Raise unless the bot may ask about the members."""

    @abstractmethod
    def check_edit(self) -> None:
        """Raise unless the bot may edit its messages."""

    @abstractmethod
    def check_send(self, thread: int | None) -> None:
        """Raise unless the bot may send to that topic."""

    @abstractmethod
    def _bot_hears(self, message: Message) -> bool: ...

    def _tell_bot(self, kind: str, message: Message) -> None:
        if self._bot_hears(message):
            self._world.updates.push({kind: self._show_to_bot(message)}, lane=self.id)

    def _show_to_bot(self, message: Message) -> dict[str, Any]:
        message.seen_at = self._world.now()
        if quoted := self.quoted_by(message):
            quoted.seen_at = message.seen_at
        return message.to_json()

    def _tell_status(self, by: Person, old: dict[str, Any], new: dict[str, Any]) -> None:
        change = {
            "chat": self.to_json(),
            "from": by.to_json(),
            "date": int(self._world.now()),
            "old_chat_member": old,
            "new_chat_member": new,
        }
        self._world.updates.push({"my_chat_member": change}, lane=self.id)


class PrivateChat(Chat):
    """A person's chat with the bot, in which the bot may not write first."""

    def __init__(self, world: World, chats: dict[int, Chat], person: Person) -> None:
        super().__init__(world, chats, person.id)
        self.person = person
        self._blocked = False

    def block_bot(self) -> None:
        self._set_blocked(True)

    def unblock_bot(self) -> None:
        self._set_blocked(False)

    def to_json(self) -> dict[str, Any]:
        return {"id": self.id, "type": "private", "first_name": self.person.name}

    def check_read(self) -> None:
        if self.person not in self.members:
            raise ApiError.bad_request("chat not found")

    def check_edit(self) -> None:
        if self._blocked:
            raise ApiError.forbidden("bot was blocked by the user")
        if self.person not in self.members:
            raise ApiError.forbidden("bot can't initiate conversation with a user")

    def check_send(self, thread: int | None) -> None:
        self.check_edit()
        if thread is not None:
            raise ApiError.bad_request("message thread not found")

    def _bot_hears(self, message: Message) -> bool:
        return not self._blocked

    def _set_blocked(self, blocked: bool) -> None:
        bot = self._world.bot.to_json()
        member = {"user": bot, "status": "member"}
        kicked = {"user": bot, "status": "kicked", "until_date": 0}
        self._blocked = blocked
        self._tell_status(self.person, *((member, kicked) if blocked else (kicked, member)))
