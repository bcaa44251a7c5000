"""One greeting for one use of the add-to-group link.

The link adds the bot to the group and sends `/start` there, and Telegram may tell of the two in
either order. Where the bot is a member already, only the `/start` comes.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.handlers.caller import Caller
from storage.chats import ChatId

_TOGETHER = timedelta(seconds=5)
_REMEMBERED = 1000


@dataclass(frozen=True, slots=True)
class _Greeting:
    is_start: bool  # whether it answered /start, and not the bot's being added
    user_id: int | None  # None for an anonymous admin
    date: datetime


class Greetings:
    def __init__(self) -> None:
        self._latest: dict[ChatId, _Greeting] = {}

    def is_due(self, caller: Caller, date: datetime, *, is_start: bool) -> bool:
        """Whether to greet.

        One use of the link brings two updates, and only the first is greeted.
        """
        last = self._latest.pop(caller.chat_id, None)
        if last and last.is_start != is_start and abs(date - last.date) <= _TOGETHER:
            people = {last.user_id, caller.user_id} - {None}
            if len(people) <= 1:
                return False
        self._latest[caller.chat_id] = _Greeting(is_start, caller.user_id, date)
        if len(self._latest) > _REMEMBERED:
            del self._latest[next(iter(self._latest))]
        return True

    def forget(self, chat_id: ChatId) -> None:
        self._latest.pop(chat_id, None)
