import pytest

from bot.demo.standin.world.message import Button, utf16_length
from bot.screens.texts import LANGUAGES
from bot.screens.widths import fits


async def follow(learner):
    """Tap the coloured button until the lesson ends. Returns the boards on the way."""
    boards = []
    while (message := learner.place.board).buttons[0].data.startswith("try:"):
        boards.append(message.text)
        assert all(fits(button.text, len(row)) for row in message.rows for button in row)
        (coloured,) = [button for button in message.buttons if button.style]
        plain = next(button for button in reversed(message.buttons) if not button.style)
        assert utf16_length(await learner.presses(plain)) <= 200
        assert await learner.presses(coloured)
    return boards


async def test_the_first_lesson_stops_at_three_and_the_second_burns_the_fourth(anna):
    anna = anna.in_private
    assert "🎲 🍄 🧀🧀 🌭🌭 🍅 🌶️ 🧂" in await anna.says("/tutorial")
    await anna.plays("🧀🧀🧂 🍕 🍕")
    assert "1 time in 3 they all burn" in anna.place.board.text
    assert await anna.taps("✋") == "🍕 You take 3 tokens!"
    await anna.taps("Let's see")
    await follow(anna)
    assert anna.place.board.text.startswith("🔥 Anna goes bust!")
    assert "Burnt: 🍕🍕🍕\n" in anna.place.board.text
    await anna.taps("Play")
    assert "🤖\xa0Trainee\xa00" in anna.place.board.text


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_lesson_can_be_followed_across_restarts_and_stores_nothing(
    stage, group, language
):
    learner = group.person("Sam", language).in_private
    await learner.says("/start")
    lengths = []
    for _ in range(3):
        onward = next(b for b in learner.place.board.buttons if (b.data or "").startswith("lesson"))
        await learner.presses(onward)
        await stage.restart()
        lengths.append(len(await follow(learner)))
    assert lengths == [4, 1, 19]
    assert "🍕🍕🍕🍕🍕" in learner.place.board.text
    for (table,) in stage.query("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert (
            table in {"facts", "sqlite_sequence"} or stage.query(f"SELECT * FROM {table}") == []
        ), table


async def test_another_legal_tap_gets_a_friendly_nudge(anna):
    anna = anna.in_private
    await anna.says("/tutorial")
    assert (await anna.taps("🌭")).startswith("In a real game that is up to you!")
    assert anna.place.board.edits == 0
    assert "old button" in await anna.presses("lesson:-1")


@pytest.mark.parametrize("data", ["try:0:1:bake:CCC*:0", "try:0:2:stop:0", "try:1:0:pick:1:0"])
async def test_a_lesson_from_another_edition_of_the_script_starts_again(anna, data):
    """Today's steps have some of the same buttons, under other dice."""
    anna = anna.in_private
    await anna.says("/tutorial")
    old = anna.place.board
    old.rows = ((Button("As it was", data),),)
    assert await anna.taps("As it was") == "Let's go!"
    assert old.edits == 1
    assert await follow(anna)


@pytest.mark.parametrize("command", ["/tutorial", "/rules", "/start"])
async def test_in_a_group_it_is_opened_in_private_by_a_tap(anna, command):
    await anna.says(command)
    await anna.taps("🎓")
    assert "🎓" in await anna.follows(anna.last_tap.answer)


async def test_a_move_for_no_lesson_or_from_a_group_is_an_old_button(anna):
    alone = anna.in_private
    await alone.says("/tutorial")
    assert await alone.presses("try:9:0:stop:0") == "That is an old button"
    await anna.says("/tutorial")
    assert await anna.presses(alone.place.board.buttons[0]) == "That is an old button"
