"""The answer to an inline query. Of the kinds of result, only articles of text are known."""

from typing import Any

from bot.demo.standin.api.keyboards import parse_keyboard
from bot.demo.standin.api.parameters import Object, check_fields
from bot.demo.standin.api.texts import read_text, refuse_mentions
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.inline import Card, StartButton
from bot.demo.standin.world.links import PAYLOAD
from bot.demo.standin.world.state import World

_MOST_RESULTS = 50
_MOST_ID_BYTES = 64
_REQUIRED = {"type": str, "id": str, "title": str, "input_message_content": dict}
_ARTICLE = {**_REQUIRED, "description": str, "reply_markup": dict}
_BUTTON = {"text": str, "start_parameter": str}
_CONTENT = {"message_text": str, "parse_mode": str, "link_preview_options": dict}


class InlineMode:
    def __init__(self, world: World) -> None:
        self._world = world

    def answer_inline_query(
        self,
        *,
        inline_query_id: str,
        results: list[Any],
        cache_time: int = 300,
        is_personal: bool = False,
        button: Object | None = None,
    ) -> bool:
        if cache_time < 0:
            raise ApiError.bad_request("cache_time must not be negative")
        if len(results) > _MOST_RESULTS:
            raise ApiError.bad_request("RESULTS_TOO_MUCH")
        cards = [self._card(result) for result in results]
        if len({card.id for card in cards}) < len(cards):
            raise ApiError.bad_request("RESULT_ID_DUPLICATE")
        start_button = None if button is None else _start_button(button)
        query = self._world.open_queries.take(inline_query_id)
        query.results, query.is_personal, query.cache_time = cards, is_personal, cache_time
        query.button = start_button
        self._world.announce(query)
        return True

    def _card(self, result: object) -> Card:
        article = check_fields("InlineQueryResult", result, _ARTICLE, *_REQUIRED)
        if article["type"] != "article":
            raise ApiError.bad_request("RESULT_TYPE_INVALID")
        if not 1 <= len(article["id"].encode()) <= _MOST_ID_BYTES:
            raise ApiError.bad_request("RESULT_ID_INVALID")
        if not article["title"].strip():
            raise ApiError.bad_request("ARTICLE_TITLE_EMPTY")
        given = article["input_message_content"]
        check_fields("InputTextMessageContent", given, _CONTENT, "message_text")
        content = read_text(
            given["message_text"],
            given.get("parse_mode"),
            given.get("link_preview_options"),
            self._world.people,
            too_long="MESSAGE_TOO_LONG",
        )
        refuse_mentions(content)
        rows = parse_keyboard(article.get("reply_markup"), inline_mode=self._world.inline_mode)
        description = article.get("description", "")
        return Card(article["id"], article["title"], description, rows=rows, **content)


def _start_button(button: Object) -> StartButton:
    check_fields("InlineQueryResultsButton", button, _BUTTON, *_BUTTON)
    if not button["text"].strip():
        raise ApiError.bad_request("SWITCH_PM_TEXT_EMPTY")
    if not PAYLOAD.fullmatch(button["start_parameter"]):
        raise ApiError.bad_request("START_PARAM_INVALID")
    return StartButton(**button)
