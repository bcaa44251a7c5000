"""The stand-in as a whole: its people and chats, and the controls that a test has over it."""

import math
import time
from collections.abc import Callable
from typing import Any, Self

from bot.demo.standin.api.calls import Call, Hook
from bot.demo.standin.api.editing import Editing
from bot.demo.standin.api.feed import Feed
from bot.demo.standin.api.flood import FloodLimit
from bot.demo.standin.api.identity import Identity
from bot.demo.standin.api.inline import InlineMode
from bot.demo.standin.api.messaging import Messaging
from bot.demo.standin.api.server import Server
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.chat import Chat, PrivateChat
from bot.demo.standin.world.group import Group
from bot.demo.standin.world.pair import Pair
from bot.demo.standin.world.person import Person
from bot.demo.standin.world.profile import Menu
from bot.demo.standin.world.state import Change, World

_BOT_ID = 1234567890


class StandIn:
    """Serves the Bot API on loopback for as long as its `async with` lasts.

    `now` is the clock for every date and limit; only a poll's timeout and a webhook's retries run
    on real time. With `polls_time_out` off, it is for whoever moves that clock to `end_poll`.
    `calls_per_minute=0` lifts the flood limit. For a long run, turn `log_calls` off and set
    `kept_messages`: a chat then forgets all but that many of its newest messages.
    """

    def __init__(
        self,
        *,
        now: Callable[[], float] = time.time,
        calls_per_minute: int = 20,
        log_calls: bool = True,
        kept_messages: int | None = None,
        port: int = 0,
        polls_time_out: bool = True,
    ) -> None:
        self.token = f"{_BOT_ID}:stand-in_{'x' * 26}"
        self.username = "pizza_marathon_demo_bot"
        self.bot = Person(_BOT_ID, "Pizza Marathon", username=self.username, is_bot=True)
        self.calls: list[Call] = []
        self._port = port
        self._clock, self._ahead = now, 0.0
        self._world = World(self.bot, self.now, kept_messages)
        self._chats: dict[int, Chat] = {}
        self.people = self._world.people
        self.profile = self._world.profile
        self.uploaded_photos = self._world.photos
        """What sendPhoto was given as a file, by `file_id`. Clear it, and the ids are refused."""
        self._feed = Feed(self._world.updates, polls_time_out)
        self._private_chats: dict[Person, PrivateChat] = {}
        self._server = Server(self.token, self._methods(FloodLimit(calls_per_minute)), self.now)
        self._server.log = self.calls if log_calls else None

    async def __aenter__(self) -> Self:
        self._port = await self._server.start(self._port)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._feed.end_poll()
        await self._server.stop()
        await self._feed.delete_webhook()

    @property
    def url(self) -> str:
        """The API's root, without `/bot`."""
        return f"http://127.0.0.1:{self._port}"

    def now(self) -> float:
        return self._clock() + self._ahead

    def set_time(self, moment: float) -> None:
        """Jump to this Unix time, and run on from there."""
        self._ahead = moment - self._clock()
        self._world.announce(moment)

    def person(
        self,
        name: str,
        *,
        language: str | None = "en",
        last_name: str | None = None,
        username: str | None = None,
    ) -> Person:
        person_id = 5_000_000_000 + self._world.next_number()
        person = self.people[person_id] = Person(person_id, name, language, last_name, username)
        self._private_chats[person] = PrivateChat(self._world, self._chats, person)
        return person

    def private(self, person: Person) -> PrivateChat:
        return self._private_chats[person]

    def group(
        self, title: str, *, supergroup: bool = False, forum: bool = False, with_bot: bool = True
    ) -> Group:
        """A group that the bot is in already, unless it is to be added with `add_bot`."""
        return Group(
            self._world, self._chats, title, supergroup=supergroup, forum=forum, with_bot=with_bot
        )

    def pair(self, one: Person, other: Person) -> Pair:
        return Pair(self._world, self._chats, one, other)

    def menu_for(self, person: Person, chat: Chat) -> Menu:
        """The commands that this person's app offers in this chat."""
        return self.profile.menu(
            person.language,
            private=isinstance(chat, PrivateChat),
            admin=person in chat.admins,
            chat_id=chat.id,
            user_id=person.id,
        )

    def watch(self, watcher: Callable[[Change], None]) -> Callable[[], None]:
        """Call `watcher` at each change, until the function returned is called."""
        self._world.watchers.append(watcher)
        return lambda: self._world.watchers.remove(watcher)

    def push(self, update: dict[str, Any]) -> None:
        """Queue a raw update, such as `{"message": ...}`. It is given its `update_id`."""
        self._world.updates.push(update)

    @property
    def poll_ends_at(self) -> float:
        """When the poll that waits for news has waited its time."""
        return self._feed.poll_ends_at if self._feed.is_parked else math.inf

    def end_poll(self) -> None:
        self._feed.end_poll()

    def revoke_token(self) -> None:
        self.refuse_all(ApiError(401, "Unauthorized"))

    def refuse_all(self, refusal: ApiError | None) -> None:
        """Answer the open poll and every later call with this refusal, until None is given."""
        self._server.refusal = refusal
        if refusal:
            self._feed.end_poll(refusal)

    def answer_polls_at_once(self) -> None:
        """Ignore the timeout of every later poll, as some servers and proxies do."""
        self._feed.holds_polls = False

    def forward_webhook(self, root: str) -> None:
        """Act as a reverse proxy: deliver a public webhook's path to this root on loopback."""
        self._feed.reverse_proxy = root

    @property
    def hook(self) -> Hook | None:
        return self._server.hook

    @hook.setter
    def hook(self, hook: Hook | None) -> None:
        self._server.hook = hook

    @property
    def inline_mode(self) -> bool:
        """The switch in BotFather."""
        return self._world.inline_mode

    @inline_mode.setter
    def inline_mode(self, on: bool) -> None:
        self._world.inline_mode = on

    @property
    def sends_date(self) -> bool:
        """Whether replies have a Date header. Those of a self-hosted server have none."""
        return self._server.sends_date

    @sends_date.setter
    def sends_date(self, on: bool) -> None:
        self._server.sends_date = on

    @property
    def test_environment(self) -> bool:
        """Whether the bot lives in Telegram's test environment, at `/bot<token>/test/METHOD`.

        The two environments share no bots, so the other one refuses the token.
        """
        return self._server.test_environment

    @test_environment.setter
    def test_environment(self, on: bool) -> None:
        self._server.test_environment = on

    @property
    def webhook_url(self) -> str:
        return self._feed.webhook_url

    @property
    def webhook_error(self) -> str | None:
        """Why a delivery last failed."""
        return self._feed.get_webhook_info().get("last_error_message")

    @property
    def pending_updates(self) -> int:
        """How many updates the bot has not yet confirmed."""
        return len(self._world.updates.pending)

    @property
    def quiet(self) -> bool:
        """Whether the bot has confirmed every update, waits for more, and makes no other call."""
        parked = self._feed.is_parked
        return (
            (parked or bool(self.webhook_url))
            and not self.pending_updates
            and self._server.in_flight == int(parked)
            and not self._server.is_holding
        )

    def _methods(self, flood_limit: FloodLimit) -> list[Callable[..., Any]]:
        identity = Identity(self._world, self._chats)
        messaging = Messaging(self._world, self._chats, flood_limit)
        editing = Editing(self._world, self._chats, flood_limit)
        return [
            self._feed.get_updates,
            self._feed.set_webhook,
            self._feed.delete_webhook,
            self._feed.get_webhook_info,
            identity.get_me,
            identity.get_my_commands,
            identity.set_my_commands,
            identity.delete_my_commands,
            identity.get_my_description,
            identity.set_my_description,
            identity.get_my_short_description,
            identity.set_my_short_description,
            identity.get_user_profile_photos,
            identity.set_my_profile_photo,
            messaging.send_message,
            messaging.send_photo,
            messaging.send_document,
            editing.edit_message_text,
            editing.edit_message_caption,
            editing.edit_message_reply_markup,
            messaging.delete_message,
            messaging.answer_callback_query,
            messaging.get_chat_member,
            messaging.send_chat_action,
            InlineMode(self._world).answer_inline_query,
        ]
