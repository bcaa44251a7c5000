"""Which senders share a flood limit.

Telegram counts the edits of an inline card against the chat that it is in, together with the other
cards and our own messages there. Only a tap tells which chat that is, by its `chat_instance`, which
is kept in memory alone. Until its first tap, a card has a budget of its own.
"""

from collections import OrderedDict
from weakref import WeakValueDictionary

from bot.delivery.pace import Budget
from storage.chats import ChatId, Kind

_REMEMBERED = 1000


class Budgets:
    def __init__(self, group_calls_per_minute: int) -> None:
        self._calls_per_minute = group_calls_per_minute
        # The `chat_instance` of each of the most recently tapped cards.
        self._instances: OrderedDict[ChatId, str] = OrderedDict()
        # A budget lasts for as long as some pace uses it.
        self._shared: WeakValueDictionary[str, Budget] = WeakValueDictionary()

    def note(self, chat_id: ChatId, chat_instance: str) -> None:
        """Remember where a card is, for the edits that its timer makes long after a tap."""
        if not Kind.of(chat_id).can.take_new_messages:
            self._instances[chat_id] = chat_instance
            self._instances.move_to_end(chat_id)
        if len(self._instances) > _REMEMBERED:
            self._instances.popitem(last=False)

    def for_new_sender(self, chat_id: ChatId) -> Budget:
        own = Budget.of(Kind.of(chat_id), self._calls_per_minute)
        return self.shared(self._instances[chat_id], own) if chat_id in self._instances else own

    def shared(self, chat_instance: str, own: Budget) -> Budget:
        """Return that chat's shared budget, charged with what a sender has spent from its `own`."""
        shared = self._shared.setdefault(chat_instance, own)
        shared.full_at = max(shared.full_at, own.full_at)
        shared.paused_until = max(shared.paused_until, own.paused_until)
        return shared
