"""A courier's dealings with the database: what its chat is owed, and what has been delivered."""

import logging
from functools import partial
from sqlite3 import Connection

from bot.delivery import pending
from bot.delivery.errands import Note
from bot.delivery.pending import PendingMessage
from bot.delivery.post import Post
from storage import chats, games, messages, upgrades

log = logging.getLogger(__name__)


class Ledger:
    def __init__(self, post: Post, chat_id: int) -> None:
        self._post, self._chat_id = post, chat_id
        self._owing = False  # as the database last said
        self._news = False  # the chat has changed since it said so
        self._drawn: PendingMessage | None = None  # came with the news, and saves the next look
        # A delivered picture whose saving failed. Until it is saved, another look would resend it.
        self._unsaved: tuple[PendingMessage, Note] | None = None

    @property
    def is_behind(self) -> bool:
        """Whether a message may be owed."""
        return self._owing or self._news

    def changed(self, drawn: PendingMessage | None) -> None:
        self._news, self._drawn = True, drawn

    async def next_picture(self) -> PendingMessage | None:
        if self._unsaved:
            await self.note(*self._unsaved)
        if not self.is_behind:
            return None
        self._owing, self._news = True, False
        drawn, self._drawn = self._drawn, None
        look = partial(pending.next_picture, chat_id=self._chat_id, now=self._post.clock.now())
        picture = drawn or await self._post.database.read(look)
        self._owing = picture is not None
        return picture

    async def note(self, picture: PendingMessage, note: Note) -> None:
        """Save how a delivery went, and start the timer of a computer whose board is now up."""
        post, chat_id = self._post, self._chat_id
        due_at = post.clock.now() + post.think if picture.computer_to_move else None

        def save(db: Connection) -> bool:
            chat = chats.find(db, chat_id)
            if chat is None or chat.telegram_id != chat_id:  # erased or upgraded meanwhile
                return False
            note(db)
            if due_at is not None:
                games.start_timer(db, picture.message.id, due_at)
            return bool(messages.behind(db, chat))

        self._unsaved, self._news = (picture, note), False
        self._owing = await post.database.write(save)
        self._unsaved = None
        post.alarm.note(due_at)

    async def note_upgrade(self, new_id: int) -> None:
        log.info("Chat %d is now the supergroup %d", self._chat_id, new_id)
        upgrade = partial(upgrades.upgrade, old_id=self._chat_id, new_id=new_id)
        await self._post.database.write(upgrade)

    async def note_silence(self, note: Note | None) -> None:
        if self._news:  # something came from the chat meanwhile, so the refusal may be out of date
            return
        log.info("Chat %d takes no messages; waiting to hear from it", self._chat_id)

        def silence(db: Connection) -> None:
            if note:
                note(db)
            chats.silence(db, self._chat_id)

        await self._post.database.write(silence)
