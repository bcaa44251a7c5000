import pytest

from tests.bot.demo.standin.client import keyboard, png


async def test_a_text_has_4096_characters_after_parsing(bot):
    assert len((await bot.post(f"<b>{'я' * 4096}</b>"))["text"]) == 4096


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("я" * 4097, "message is too long"),
        ("<b></b>" * 5000 + "x", "text is too long"),
        ("", "message text is empty"),
    ],
    ids=["long", "long source", "empty"],
)
async def test_a_text_of_the_wrong_size_is_refused(bot, text, reason):
    refusal = await bot.refusal("sendMessage", text=text, parse_mode="HTML")
    assert refusal == f"Bad Request: {reason}"


async def test_a_caption_has_1024_characters_after_parsing(bot):
    longest = {"caption": f"<b>{'я' * 1024}</b>", "parse_mode": "HTML"}
    assert len((await bot.call("sendPhoto", photo=png(), **longest))["caption"]) == 1024
    refusal = await bot.refusal("sendPhoto", photo=png(), caption="я" * 1025)
    assert refusal == "Bad Request: message caption is too long"


async def test_a_button_carries_64_bytes(bot):
    fits, too_long = keyboard(["я" * 32]), keyboard(["я" * 32 + "x"])
    assert (await bot.post(reply_markup=fits))["reply_markup"] == fits
    refusal = await bot.refusal("sendMessage", text="A test", reply_markup=too_long)
    assert refusal == "Bad Request: BUTTON_DATA_INVALID"
