"""A message's `reply_markup`: an inline keyboard, or a request for a reply."""

from bot.demo.standin.api.parameters import Object, check_fields
from bot.demo.standin.errors import ApiError
from bot.demo.standin.world.message import Button, ForceReply, Rows

_MOST_IN_A_ROW = 8
_MOST_BUTTONS = 100
_MOST_DATA_BYTES = 64
_LONGEST_PLACEHOLDER = 64
_ACTIONS = {"callback_data": str, "url": str, "switch_inline_query_chosen_chat": dict}
_BUTTON = {"text": str, "style": str, **_ACTIONS}
_CHAT_KINDS = {f"allow_{kind}_chats": bool for kind in ("user", "bot", "group", "channel")}
_FORCE_REPLY = {"force_reply": bool, "selective": bool, "input_field_placeholder": str}


def parse_markup(markup: Object | None, *, inline_mode: bool) -> tuple[Rows, ForceReply | None]:
    """The markup of a new message."""
    if markup is None or "force_reply" not in markup:
        return parse_keyboard(markup, inline_mode=inline_mode), None
    check_fields("ForceReply", markup, _FORCE_REPLY)
    placeholder = markup.get("input_field_placeholder", "")
    if not markup["force_reply"] or len(placeholder) > _LONGEST_PLACEHOLDER:
        raise ApiError.bad_request("REPLY_MARKUP_INVALID")
    return (), ForceReply(markup.get("selective", False), placeholder)


def parse_keyboard(markup: Object | None, *, inline_mode: bool) -> Rows:
    """The markup of an edit, which can only be an inline keyboard."""
    if not markup:
        return ()
    if "inline_keyboard" not in markup:
        raise ApiError.bad_request("inline keyboard expected")
    rows = check_fields("reply_markup", markup, {"inline_keyboard": list})["inline_keyboard"]
    if not all(isinstance(row, list) for row in rows):
        raise ApiError.bad_request('field "inline_keyboard" must be an Array of Arrays')
    if any(len(row) > _MOST_IN_A_ROW for row in rows) or sum(map(len, rows)) > _MOST_BUTTONS:
        raise ApiError.bad_request("reply markup is too long")
    keyboard = tuple(tuple(map(_parse_button, row)) for row in rows if row)
    if not inline_mode and any(button.chooses_chat for row in keyboard for button in row):
        raise ApiError.bad_request("BOT_INLINE_DISABLED")
    return keyboard


def _parse_button(given: object) -> Button:
    fields = check_fields("InlineKeyboardButton", given, _BUTTON, "text")
    data, url, style = fields.get("callback_data"), fields.get("url"), fields.get("style")
    if not fields["text"].strip():
        raise ApiError.bad_request("inline keyboard button text must be non-empty")
    if len(fields.keys() & _ACTIONS) != 1:
        raise ApiError.bad_request("an inline keyboard button needs either callback_data or url")
    if data is not None and not 1 <= len(data.encode()) <= _MOST_DATA_BYTES:
        raise ApiError.bad_request("BUTTON_DATA_INVALID")
    if url is not None and (" " in url or not url.startswith(("https://", "http://", "tg://"))):
        raise ApiError.bad_request("BUTTON_URL_INVALID")
    if style not in (None, "primary", "success", "danger"):
        raise ApiError.bad_request("invalid button style specified")
    choice = fields.get("switch_inline_query_chosen_chat")
    if choice is not None:
        check_fields("SwitchInlineQueryChosenChat", choice, {"query": str, **_CHAT_KINDS})
        if not any(map(choice.get, _CHAT_KINDS)):
            raise ApiError.bad_request("at least one chat type must be allowed")
    return Button(fields["text"], data, url, style, tuple(sorted((choice or {}).items())))
