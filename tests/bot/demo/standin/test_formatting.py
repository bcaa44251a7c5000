import pytest


def spans(message):
    return [(entity.type, entity.offset, entity.length) for entity in message.entities]


async def test_an_entity_is_trimmed_with_the_blank_ends(bot, group):
    message = await bot.send(group, "\n <b> Hi </b><i></i>\n")
    assert (message.text, spans(message)) == ("Hi", [("bold", 0, 2)])


async def test_a_mention_needs_a_person_whom_telegram_knows(bot, group, anna):
    html = f'<a href="tg://user?id={anna.id}">Anna</a> <a href="tg://user?id=7">Nobody</a>'
    message = await bot.send(group, html)
    assert (message.text, message.mentions, message.html) == ("Anna Nobody", [anna], html)


async def test_a_command_in_code_or_in_a_path_is_not_one(bot, group):
    assert spans(await bot.send(group, "<code>/help</code> a/b /x/y")) == [("code", 0, 5)]


# TDLib is kept out of this test: its parser has no such limit, which is the server's.
@pytest.mark.parametrize("tdlib_judge", [None])
async def test_entities_after_the_hundredth_are_dropped(bot, group):
    assert len((await bot.send(group, "<b>x</b> " * 101)).entities) == 100


async def test_without_a_parse_mode_markup_is_text(bot, group):
    assert (await bot.call("sendMessage", chat_id=group.id, text="<b>"))["text"] == "<b>"


@pytest.mark.parametrize("unix", ["", "soon", "0", "-5", "1.5", str(2**31)])
async def test_a_time_that_telegram_would_drop_or_misread_is_refused(bot, group, unix):
    html = f'<tg-time unix="{unix}" format="t">08:00</tg-time>'
    refusal = await bot.refusal("sendMessage", chat_id=group.id, text=html, parse_mode="HTML")
    assert "must have a Unix time" in refusal
