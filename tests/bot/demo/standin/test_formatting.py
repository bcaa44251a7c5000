import pytest


def spans(message):
    return [(entity.type, entity.offset, entity.length) for entity in message.entities]


async def test_offsets_count_utf16_units(bot, group):
    message = await bot.send(group, "🍕 <b>сыр <i>🧀</i></b> /help")
    assert message.text == "🍕 сыр 🧀 /help"
    assert spans(message) == [("bold", 3, 6), ("italic", 7, 2), ("bot_command", 10, 5)]


async def test_only_four_named_references_and_the_numeric_ones_are_read(bot, group):
    message = await bot.send(group, "&lt;b&gt; &amp;lt; &quot;&#39;&#x1F355; &nbsp; & >")
    assert (message.text, message.entities) == ("<b> &lt; \"'🍕 &nbsp; & >", ())


async def test_blank_ends_are_trimmed_and_entities_move_along(bot, group):
    message = await bot.send(group, "\n <b> Hi </b><i></i>\n")
    assert (message.text, spans(message)) == ("Hi", [("bold", 0, 2)])


async def test_a_mention_needs_a_person_whom_telegram_knows(bot, group, anna):
    html = f'<a href="tg://user?id={anna.id}">Anna</a> <a href="tg://user?id=7">Nobody</a>'
    message = await bot.send(group, html)
    assert (message.text, message.mentions, message.html) == ("Anna Nobody", [anna], html)


async def test_a_command_in_code_or_in_a_path_is_not_one(bot, group):
    assert spans(await bot.send(group, "<code>/help</code> a/b /x/y")) == [("code", 0, 5)]


async def test_entities_after_the_hundredth_are_dropped(bot, group):
    assert len((await bot.send(group, "<b>x</b> " * 101)).entities) == 100


async def test_without_a_parse_mode_markup_is_text(bot, group):
    assert (await bot.call("sendMessage", chat_id=group.id, text="<b>"))["text"] == "<b>"


@pytest.mark.parametrize(
    ("html", "detail"),
    [
        ("Аня<br>", 'Unsupported start tag "br" at byte offset 6'),
        ("1 < 2", 'Unsupported start tag "" at byte offset 2'),
        ("<b>x", 'Can\'t find end tag corresponding to start tag "b"'),
        ("x</b>", "Unexpected end tag at byte offset 1"),
        ("<b><i>x</b></i>", 'Unmatched end tag at byte offset 7, expected "</i>", found "</b>"'),
        ('<a href="x>y</a>', "Unclosed start tag at byte offset 0"),
        ("<span>x</span>", 'Tag "span" must have class "tg-spoiler" at byte offset 0'),
    ],
)
async def test_bad_html_is_refused_with_its_place(bot, group, html, detail):
    refusal = await bot.refusal("sendMessage", chat_id=group.id, text=html, parse_mode="HTML")
    assert refusal == f"Bad Request: can't parse entities: {detail}"
