from unittest.mock import AsyncMock

import pytest

from bot.dispatch.answers import Answers
from bot.running.tasks import Tasks
from tests.stage.clock import TestClock


@pytest.mark.parametrize(
    ("words", "alert", "is_an_alert"),
    [("Done", False, False), ("Done", True, True), ("Many words " * 15, False, True)],
)
async def test_an_answer_is_an_alert_if_that_is_asked_for_or_it_is_too_long_for_a_toast(
    words, alert, is_an_alert
):
    bot, tasks = AsyncMock(), Tasks()
    Answers(bot, TestClock(), tasks).give("1", words, alert=alert)
    await tasks.finish(60)
    bot.answer_callback_query.assert_awaited_once_with("1", words, is_an_alert, None)
