"""Answering taps and inline queries. Answers cost no flood budget, so they wait for nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from telegram import (
    Bot,
    InlineQueryResultArticle,
    InlineQueryResultsButton,
    InputTextMessageContent,
)
from telegram.error import BadRequest, TelegramError

from bot.delivery.api import keyboard
from bot.running.clock import Clock
from bot.running.retry import retry
from bot.running.tasks import Tasks
from bot.screens import links
from bot.screens.pages import Card, Offer, WayIn
from bot.screens.widths import fits_toast

log = logging.getLogger(__name__)
# Telegram accepts an answer for about 15 s. The pauses between this many attempts add up to half of
# that time.
_ATTEMPTS = 5
_MOST_UNDER_WAY = 200


class Answers:
    def __init__(self, bot: Bot, clock: Clock, tasks: Tasks) -> None:
        self._bot, self._clock, self._tasks = bot, clock, tasks
        self._under_way = 0
        self._one_done = asyncio.Event()

    def give(
        self, query_id: str, words: str, *, alert: bool = False, url: str | None = None
    ) -> None:
        """A toast is one line, so words that need more are shown as an alert."""
        as_alert = alert or not fits_toast(words)
        answer = partial(self._bot.answer_callback_query, query_id, words or None, as_alert, url)
        self._tasks.spawn(self._give(answer))

    def offer(self, query_id: str, offer: Offer | None) -> None:
        """What is offered, and in which language, depends on who asks, so none of it is cached."""
        results = [self._article(offer)] if isinstance(offer, Card) else []
        answer = partial(self._bot.answer_inline_query, query_id, results, 0, is_personal=True)
        if isinstance(offer, WayIn):
            button = InlineQueryResultsButton(offer.label, start_parameter=links.WAY_IN)
            answer = partial(answer, button=button)
        self._tasks.spawn(self._give(answer))

    async def wait_for_backlog(self) -> None:
        """Wait while answers pile up, so that a rush of taps queues at Telegram and not here."""
        while self._under_way >= _MOST_UNDER_WAY:
            self._one_done.clear()
            await self._one_done.wait()

    def _article(self, card: Card) -> InlineQueryResultArticle:
        text, buttons = str(card.screen.body), keyboard(self._bot, card.screen)
        return InlineQueryResultArticle(
            "play", card.title, InputTextMessageContent(text), buttons, description=card.description
        )

    async def _give(self, answer: Callable[[], Awaitable[bool]]) -> None:
        call = partial(self._call, answer)
        try:
            await retry(call, self._clock, unless=(BadRequest,), attempts=_ATTEMPTS)
        # The answer came too late, or an attempt that seemed to fail did arrive.
        except BadRequest as error:
            log.debug("A tap could not be answered: %s", error)
        except TelegramError as error:
            log.warning("A tap went unanswered: %s", error)

    async def _call(self, answer: Callable[[], Awaitable[bool]]) -> None:
        self._under_way += 1
        try:
            await answer()
        finally:
            self._under_way -= 1
            self._one_done.set()
