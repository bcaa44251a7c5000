import pytest

BAD_HTML = {
    "Аня<br>": 'Unsupported start tag "br" at byte offset 6',
    "1 < 2": 'Unsupported start tag "" at byte offset 2',
    "<b>x": 'Can\'t find end tag corresponding to start tag "b"',
    "x</b>": "Unexpected end tag at byte offset 1",
    "<b><i>x</b></i>": 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"',
    '<a href="x>y</a>': "Unclosed start tag at byte offset 0",
    "<span>x</span>": 'Tag "span" must have class "tg-spoiler" at byte offset 0',
    '<tg-time unix="9" format="x">y</tg-time>': "Invalid date format used",
}


def shown(message):
    entities = message.get("entities", [])
    return message["text"], [(each["type"], each["offset"], each["length"]) for each in entities]


async def test_offsets_count_utf16_units(bot):
    assert shown(await bot.post("🍕 <b>сыр</b> <i>🧀</i> /help")) == (
        "🍕 сыр 🧀 /help",
        [("bold", 3, 3), ("italic", 7, 2), ("bot_command", 10, 5)],
    )


async def test_only_four_named_references_and_the_numeric_ones_are_read(bot):
    message = await bot.post("&lt;b&gt; &amp;lt; &quot;&#39;&#x1F355; &nbsp; & >")
    assert shown(message) == ("<b> &lt; \"'🍕 &nbsp; & >", [])


async def test_blank_ends_are_trimmed_and_entities_move_along(bot):
    assert shown(await bot.post("\n <b>Hi</b><i></i> \n")) == ("Hi", [("bold", 0, 2)])


async def test_a_quote_can_be_folded_and_a_command_in_code_is_not_one(bot):
    message = await bot.post("<blockquote expandable>Try <code>/help</code></blockquote>")
    assert shown(message) == ("Try /help", [("expandable_blockquote", 0, 9), ("code", 4, 5)])


@pytest.mark.parametrize("shape", ["t", "r", "wDT"])
async def test_a_time_is_an_entity_that_keeps_its_format(bot, shape):
    message = await bot.post(f'At <tg-time unix="1800000000" format="{shape}">08:00</tg-time>')
    time = {"type": "date_time", "unix_time": 1_800_000_000, "date_time_format": shape}
    assert message["entities"] == [{**time, "offset": 3, "length": 5}]


@pytest.mark.parametrize(("html", "detail"), BAD_HTML.items(), ids=range(len(BAD_HTML)))
async def test_bad_html_is_refused_with_its_place(bot, html, detail):
    refusal = await bot.refusal("sendMessage", text=html, parse_mode="HTML")
    assert refusal == f"Bad Request: can't parse entities: {detail}"
