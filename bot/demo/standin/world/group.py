"""Groups, supergroups and forums: members, topics and upgrades."""

import math
from collections.abc import Sequence
from typing import Any, Literal

from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.chat import A_CHANNEL, Chat
from bot.demo.standin.world.membership import Status, chat_member
from bot.demo.standin.world.message import Message, plain_text
from bot.demo.standin.world.person import ANONYMOUS_ADMIN, TELEGRAM, Person
from bot.demo.standin.world.state import World

GENERAL = None
"""A forum's General topic: its messages carry no thread id."""

UpgradeNotice = Literal["old", "new", "added"]
"""A message in the old chat, one in the new, or word that the bot was added to the new chat."""

_SEEN_LATELY = 30 * 60  # A guess: Telegram does not say for how long.


class Group(Chat):
    """A group with the bot in privacy mode. Add the bot to `admins`, and it hears everything.

    Where a method takes `by`, the default is an anonymous admin.
    `slow_mode` is the seconds between two sends of a bot that is no admin. `edits_pass` says
    whether edits and deletes work under a mute or in a closed topic, as they may at Telegram.
    """

    def __init__(
        self,
        world: World,
        chats: dict[int, Chat],
        title: str,
        *,
        supergroup: bool,
        forum: bool,
        with_bot: bool,
    ) -> None:
        self.supergroup = supergroup or forum
        # Both kinds of id overflow 32 bits, as real ones do.
        base = -1_002_000_000_000 if self.supergroup else -4_000_000_000
        super().__init__(world, chats, base - world.next_number())
        self.title = title
        self.forum = forum
        self.slow_mode: float = 0
        self.edits_pass = False
        self.upgraded_to: Group | None = None
        self._bot_status: Status = "member" if with_bot else "left"
        self._last_bot_send = -math.inf
        self._topics: dict[int, Message] = {}
        self._closed_topics: set[int | None] = set()

    def join(self, person: Person) -> None:
        self.members.add(person)
        self._notice(person, new_chat_members=[person.to_json()])

    def leave(self, person: Person, *, notice: bool = True) -> None:
        """Leave the group. Without `notice` the bot is not told, as can happen in Telegram."""
        self.members.discard(person)
        self.admins.discard(person)
        if notice:
            self._notice(person, left_chat_member=person.to_json())

    def add_bot(self, by: Person = ANONYMOUS_ADMIN) -> None:
        self._set_bot_status(by, "member")
        self._notice(by, new_chat_members=[self._world.bot.to_json()])

    def add_bot_by_link(self, by: Person, payload: str) -> Message:
        """Pick this group after a `?startgroup=` link. The bot may be in it already."""
        if not self._has_bot:
            self.add_bot(by)
        return self.say(by, f"/start@{self._world.bot.username} {payload}")

    def remove_bot(self, by: Person = ANONYMOUS_ADMIN, *, ban: bool = True) -> None:
        self._notice(by, left_chat_member=self._world.bot.to_json())
        self.admins.discard(self._world.bot)
        self._set_bot_status(by, "kicked" if ban else "left")

    def mute_bot(self, by: Person = ANONYMOUS_ADMIN, *, notice: bool = True) -> None:
        """Without `notice`, as when a whole group is made read-only, the bot is not told."""
        self._set_bot_status(by, "restricted", notice=notice)

    def unmute_bot(self, by: Person = ANONYMOUS_ADMIN, *, notice: bool = True) -> None:
        self._set_bot_status(by, "member", notice=notice)

    def channel_post(self, text: str) -> Message:
        """A linked channel's post, as Telegram forwards it here. Replies to it are its comments."""
        if self.forum or not self.supergroup:
            raise ValueError("only a supergroup without topics can be a channel's discussion group")
        origin = {
            "type": "channel",
            "chat": A_CHANNEL,
            "message_id": self._world.next_number(),
            "date": int(self._world.now()),
        }
        post = self.post(
            TELEGRAM,
            **plain_text(text),
            sender_chat=A_CHANNEL,
            forwarding={"forward_origin": origin, "is_automatic_forward": True},
        )
        self._tell_bot("message", post)
        return post

    def open_topic(self, name: str, by: Person = ANONYMOUS_ADMIN) -> int:
        """Create a topic, and return its thread id."""
        if not self.forum:
            raise ValueError("only a forum has topics")
        root = self.post(by, service={"forum_topic_created": {"name": name, "icon_color": 7322096}})
        root.thread = root.id
        self._topics[root.id] = root
        self._tell_bot("message", root)
        return root.id

    def close_topic(self, thread: int | None, by: Person = ANONYMOUS_ADMIN) -> None:
        self._closed_topics.add(thread)
        self._notice(by, thread, forum_topic_closed={})

    def reopen_topic(self, thread: int | None, by: Person = ANONYMOUS_ADMIN) -> None:
        self._closed_topics.discard(thread)
        self._notice(by, thread, forum_topic_reopened={})

    def delete_topic(self, thread: int | None) -> None:
        """Delete a topic with its messages, unannounced. General is only emptied and closed."""
        if thread is GENERAL:
            self._closed_topics.add(GENERAL)
        else:
            del self._topics[thread]
        for message in [each for each in self.messages if each.thread == thread]:
            self.delete(message)

    def turn_topics_off(self) -> None:
        """Show all messages in one list, unannounced. Old ones keep their thread ids."""
        self.forum = False
        self._closed_topics.clear()

    def upgrade(
        self,
        notices: Sequence[UpgradeNotice] = ("added", "old", "new"),
        *,
        forum: bool = False,
        by: Person = ANONYMOUS_ADMIN,
    ) -> "Group":
        """Upgrade to a supergroup, and return it. `notices` is what the bot is told, in order."""
        if self.supergroup or self.upgraded_to:
            raise ValueError("only a basic group can be upgraded, and only once")
        new = Group(
            self._world, self._chats, self.title, supergroup=True, forum=forum, with_bot=True
        )
        new.members, new.admins = set(self.members), set(self.admins)
        new._bot_status = self._bot_status
        self.upgraded_to = new
        for notice in notices:
            self.announce_upgrade(notice, by)
        return new

    def announce_upgrade(self, notice: UpgradeNotice, by: Person = ANONYMOUS_ADMIN) -> None:
        """Send one of an upgrade's notices, which may come after other updates."""
        new, bot = self.upgraded_to, self._world.bot
        if new is None:
            raise ValueError("the group has not been upgraded")
        if notice == "old":
            self._notice(by, migrate_to_chat_id=new.id)
        elif notice == "new":
            new._notice(by, migrate_from_chat_id=self.id)
        elif new._has_bot:
            new._tell_status(by, chat_member(bot, "left"), chat_member(bot, new.status_of(bot)))

    # The methods below are for the stand-in's own use, not for tests.

    def to_json(self) -> dict[str, Any]:
        chat = {"id": self.id, "type": self._kind, "title": self.title}
        return {**chat, "is_forum": True} if self.forum else chat

    def post(self, sender: Person, *, date: float | None = None, **content: Any) -> Message:
        if sender is self._world.bot:
            self._last_bot_send = self._world.now()
        return super().post(sender, date=date, **content)

    def thread_under(self, message: Message) -> int | None:
        if self.supergroup and not self.forum:
            return message.thread or message.id
        return message.thread

    def topic_named(self, thread: int | None) -> int | None:
        # A group that once had topics ignores their ids.
        return GENERAL if self._topics and not self.forum else thread

    def quoted_by(self, message: Message) -> Message | None:
        # In a topic, whatever replies to nothing else replies to the topic's first message.
        root = self._topics.get(message.thread or 0) if self.forum else None
        return super().quoted_by(message) or (None if root is message else root)

    def bot_can_reply_to(self, message: Message) -> bool:
        bot, seen_at = self._world.bot, message.seen_at
        lately = seen_at is not None and self._world.now() - seen_at <= _SEEN_LATELY
        return lately or message.sender is bot or bot in self.admins

    def check_read(self) -> None:
        self._check_not_upgraded()
        self._check_bot_is_in()

    def check_edit(self) -> None:
        self._check_bot_is_in()

    def check_change(self, message: Message) -> None:
        if self.edits_pass:
            return
        if self._bot_status == "restricted":
            raise ApiError.bad_request("have no write access to the chat")
        if message.thread in self._closed_topics:
            raise ApiError.bad_request("TOPIC_CLOSED")

    def check_send(self, thread: int | None) -> None:
        self.check_read()
        if self._bot_status == "restricted":
            raise ApiError.bad_request("not enough rights to send text messages to the chat")
        # Telegram takes a thread's id only for a forum's topic. Comments are sent as replies.
        if thread is not GENERAL and thread not in self._topics:
            raise ApiError.bad_request("message thread not found")
        if thread in self._closed_topics:
            raise ApiError.bad_request("TOPIC_CLOSED")

    def check_slow_mode(self) -> None:
        wait = self._last_bot_send + self.slow_mode - self._world.now()
        if self.slow_mode and wait > 0 and self._world.bot not in self.admins:
            raise ApiError.flood(math.ceil(wait))

    def status_of(self, person: Person) -> Status:
        if person in self.admins:
            return "administrator"
        if person is self._world.bot:
            return self._bot_status
        return "member" if person in self.members else "left"

    @property
    def _has_bot(self) -> bool:
        return self._bot_status not in ("kicked", "left")

    @property
    def _kind(self) -> str:
        return "supergroup" if self.supergroup else "group"

    def _check_not_upgraded(self) -> None:
        if self.upgraded_to:
            raise ApiError.bad_request(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=self.upgraded_to.id,
            )

    def _check_bot_is_in(self) -> None:
        if self._bot_status == "kicked":
            raise ApiError.forbidden(f"bot was kicked from the {self._kind} chat")
        if self._bot_status == "left":
            raise ApiError.forbidden(f"bot is not a member of the {self._kind} chat")

    def _bot_hears(self, message: Message) -> bool:
        if not self._has_bot:
            return False
        bot = self._world.bot
        # Commands for other bots are delivered too. Telegram does that only if the bot is an
        # admin, but any bot must be ready to ignore them.
        return (
            bot in self.admins
            or message.service is not None
            or message.via_bot is bot
            or message.text.startswith("/")
            or (message.reply_to is not None and message.reply_to.sender is bot)
        )

    def _notice(self, by: Person, thread: int | None = GENERAL, **service: Any) -> None:
        sender_chat = self.to_json() if by is ANONYMOUS_ADMIN else None
        notice = self.post(by, thread=thread, service=service, sender_chat=sender_chat)
        self._tell_bot("message", notice)

    def _set_bot_status(self, by: Person, status: Status, *, notice: bool = True) -> None:
        old, self._bot_status = self._bot_status, status
        if notice:
            bot = self._world.bot
            self._tell_status(by, chat_member(bot, old), chat_member(bot, status))
