"""The only part that sends and edits. It makes each chat's messages match the saved state.

A game's messages are never queued: whenever a chat may be written to, it gets the newest picture.
"""

from bot.delivery.pace import Budgets
from bot.delivery.pending import PendingMessage, next_picture
from bot.delivery.post import Post
from bot.delivery.replies import Reply
from bot.delivery.sender import Sender
from bot.delivery.timing import Haste
from bot.tasks import Tasks
from storage import messages

__all__ = ["Delivery", "Haste", "PendingMessage", "Post", "Reply", "next_picture"]


class Delivery:
    """Keeps a courier for each chat that is owed something, so that no chat waits for another."""

    def __init__(self, post: Post, tasks: Tasks, group_calls_per_minute: int) -> None:
        self._post, self._tasks = post, tasks
        self._budgets = Budgets(group_calls_per_minute)
        self._couriers: dict[int, Sender] = {}

    async def catch_up(self) -> None:
        """After a start, redraw exactly what is behind."""
        for chat_id in await self._post.database.read(messages.chats_behind):
            self.wake(chat_id)

    def wake(
        self, chat_id: int, haste: Haste = Haste.NOW, drawn: PendingMessage | None = None
    ) -> None:
        """The chat's saved state has changed. `drawn` is its next picture, as of that commit."""
        if chat_id in self._couriers:  # it may have been drawn before a delivery was noted
            drawn = None
        self._courier(chat_id).wake(haste, drawn)

    def reply(self, chat_id: int, reply: Reply) -> None:
        self._courier(chat_id).take(reply)

    def wind_down(self) -> None:
        """Finish what needs no waiting. The rest is in the database for the next start."""
        for courier in self._couriers.values():
            courier.wind_down()

    def _courier(self, chat_id: int) -> Sender:
        if chat_id not in self._couriers:
            now = self._post.clock.tick()
            bucket = self._budgets.of(chat_id, now, in_use=self._couriers)
            courier = Sender(self._post, chat_id, bucket, self._forward)
            self._couriers[chat_id] = courier
            self._tasks.spawn(self._run(chat_id, courier))
        return self._couriers[chat_id]

    async def _run(self, chat_id: int, courier: Sender) -> None:
        try:
            await courier.run()
        finally:
            del self._couriers[chat_id]

    def _forward(self, new_id: int, replies: list[Reply]) -> None:
        """A courier has learnt that its group is now a supergroup."""
        self.wake(new_id)
        for reply in replies:
            self.reply(new_id, reply)
