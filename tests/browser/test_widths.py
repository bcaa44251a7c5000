"""The page cuts what widths.py and heights.py say that a phone would, and nothing else."""

import string

import pytest

from bot.screens.board import board
from bot.screens.heights import VISIBLE, height
from bot.screens.widths import IPHONE, TOAST_FONT, TOAST_ROOM, fits, shortened, width
from tests.bot.demo.standin.client import keyboard
from tests.bot.screens.boards import FIVE, tables_of_five, view_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

LETTERS = string.ascii_lowercase + "áàâãçéêíñóôõúü" + "абвгдеёжзийклмнопрстуфхцчшщъыьэюя" + "ґєії"
SIGNS = LETTERS + LETTERS.upper() + string.digits + string.punctuation + "«»’—…·¿¡🎲"
PHRASES = [
    "✋ Bake and take 3 tokens, and then pass the dice on",
    "🍕 Испечь 🧀🧀🧂🧂 и рискнуть ещё раз, а потом забрать",
    "✏️ Інший хід: відкласти 🌶️🌶️ і кинути решту кубиків",
    "💡 ¿Qué haría el robot con estos dados en tu lugar?",
    "⚙️ Configurações da próxima partida em família, já",
]
_DRAWN_WIDTHS = """(nodes) => nodes.map((node) => {
    const text = document.createRange();
    text.selectNodeContents(node);
    return text.getBoundingClientRect().width;
})"""


async def show(visitor, bot, group, rows):
    keys = [[{"text": label, "callback_data": "x"} for label in row] for row in rows]
    await bot.send(group, reply_markup=keyboard(*keys))
    await visitor.button(rows[-1][-1]).wait_for()
    return visitor.with_buttons.locator(".keyboard button")


async def test_no_sign_is_drawn_wider_than_it_is_reckoned(visitor, bot, group):
    for start in range(0, len(SIGNS), 100):
        part = SIGNS[start : start + 100]
        buttons = await show(visitor, bot, group, [[sign] for sign in part])
        for sign, drawn in zip(part, await buttons.evaluate_all(_DRAWN_WIDTHS), strict=True):
            assert drawn <= width(sign) + 0.05, sign


@pytest.mark.parametrize("columns", [1, 2, 3])
async def test_a_label_that_just_fits_is_whole_and_a_longer_one_is_cut(
    visitor, bot, group, columns
):
    whole = [shortened(phrase, columns) for phrase in PHRASES]
    longer = [f"{label}ww" for label in whole]
    buttons = await show(visitor, bot, group, [[label] * columns for label in whole + longer])
    room = (await buttons.first.bounding_box())["width"] - 2 * IPHONE.padding
    assert room == pytest.approx(IPHONE.room(columns), abs=0.05)
    assert not any(fits(label, columns) for label in longer)
    assert set(await visitor.cut_labels()) == set(longer)


@pytest.mark.parametrize("text", [PHRASES[0] * 2, PHRASES[1] * 2], ids=["latin", "cyrillic"])
async def test_a_toast_is_one_line_as_wide_as_it_is_reckoned(visitor, text):
    await visitor.page.evaluate(
        "async (text) => (await import('./scripts/popups.js')).showToast(text)", text
    )
    [drawn] = await visitor.toast.evaluate_all(_DRAWN_WIDTHS)
    assert 0.92 < drawn / TOAST_FONT.width(text) <= 1
    assert (await visitor.toast.bounding_box())["width"] - 2 * 8 == TOAST_ROOM


@pytest.mark.parametrize("language", ["ru", "pt-br"])
async def test_no_board_is_drawn_taller_than_it_is_reckoned(visitor, bot, group, language):
    assert (await visitor.page.locator("#messages").bounding_box())["height"] >= VISIBLE
    boards = (board(view_of(table, language, FIVE)) for table in tables_of_five(2)[::10])
    for screen in sorted(boards, key=height)[-10:]:
        keys = [[{"text": each.label, "callback_data": "x"} for each in row] for row in screen.rows]
        sent = await bot.send(group, str(screen.body), reply_markup=keyboard(*keys))
        drawn = await visitor.page.locator(f'.message[data-id="{sent.id}"]').bounding_box()
        assert drawn["height"] <= height(screen), screen.text
        await bot.call("deleteMessage", chat_id=group.id, message_id=sent.id)
