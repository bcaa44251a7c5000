"""The second half of a double tap lands on buttons that nobody has read, and gets only a toast."""

import pytest

from tests.scenes.test_guests import seat_guest
from tests.stage import Stage

EASY = "Easy! The buttons have just changed 🙂"


@pytest.fixture
async def stage(tmp_path):
    async with Stage(tmp_path, pace=20) as stage:
        yield stage


async def calmly(human, labels):
    """Each tap waits until the budget is full, so that its change is shown at once."""
    for label in labels.split():
        await human.place.stage.wait(20)
        await human.taps(label)


async def test_a_second_tap_on_the_settings_does_not_start_the_game(stage, group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.taps("⚙️")
    await stage.wait(0.4)
    assert await anna.taps("▶️") == EASY
    await stage.wait(0.11)
    assert await anna.taps("▶️") == "Anna starts"


async def test_only_the_one_who_changed_the_buttons_has_to_wait(anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await anna.taps("⚙️")
    assert await boris.taps("▶️") == "Anna starts"


async def test_a_tap_that_changes_no_button_bars_nothing(group, anna, boris, vera):
    await anna.says("/newgame")
    await boris.taps("🙋")
    await calmly(vera, "🙋")
    assert await vera.taps("▶️") == "Anna starts"


async def test_a_second_tap_takes_no_second_computer_away(anna):
    await anna.says("/newgame")
    await calmly(anna, "🤖 🤖 ⚙️ 👥 ❌")
    assert await anna.taps("❌") == EASY


async def test_a_second_tap_on_undo_does_not_roll(stage, group, anna, boris):
    await group.start_game(anna, boris, dice="MMMMCSTP")
    await calmly(anna, "✏️ 🍕 🧀 ↩️")
    assert await anna.taps("🎲") == EASY


async def test_a_second_tap_does_not_answer_the_question_that_the_first_has_raised(
    stage, group, anna
):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    await calmly(anna, "⚙️ −5 −5 −5")
    stage.script("MMMMCCCC " * 3)
    await calmly(anna, "▶️ ✋ ✋ ✋")
    await anna.says("/guests")
    await calmly(anna, "❌")
    assert await anna.taps("Yes") == EASY


async def test_the_half_second_counts_from_when_the_change_is_shown(stage, group, anna, boris):
    await anna.says("/newgame")
    await seat_guest(anna, "Misha")
    stage.script("MMMMCSTP MMMMCSTP")
    await calmly(anna, "▶️")
    await stage.wait(20)
    for _ in range(4):  # the whole budget
        await boris.says("/help")
    await anna.taps("✋")
    await stage.wait(3.7)
    assert "Misha (Anna) rolls" in group.board.text
    assert await anna.taps("✋") == EASY


async def test_dice_are_ticked_and_rolled_as_fast_as_one_likes(group, anna, boris):
    await group.start_game(anna, boris, dice="MMCCSSTP")
    await calmly(anna, "✏️")
    assert (await anna.plays("🍄 🧀 🎲")).startswith("Rolled")


@pytest.mark.parametrize(
    ("path", "stepper"), [("⚙️", "+1"), ("⚙️", "⏱"), ("⚙️ 👥", "⭐"), ("⚙️ 👥", "🔄")]
)
async def test_a_stepper_is_tapped_again_at_once(anna, path, stepper):
    await anna.says("/newgame")
    await calmly(anna, f"🤖 {path} {stepper}")
    assert await anna.taps(stepper) != EASY


async def test_a_reply_that_goes_out_first_does_not_use_the_guard_up(stage, group, anna, boris):
    await anna.says("/newgame")
    await boris.taps("🙋")
    lobby = group.board
    for command in ("/help", "/top", "/stats", "/id", "/privacy", "/language"):
        await boris.says(command)
    await stage.wait(11)
    await anna.taps("⚙️", lobby)
    while "Settings" not in lobby.text:
        await stage.wait(0.2)
    assert await anna.taps("▶️", lobby) == EASY


@pytest.mark.parametrize("on_a_card", [False, True])
@pytest.mark.parametrize("is_shown_at_once", [False, True])
async def test_a_double_tap_seats_one_computer(stage, group, anna, on_a_card, is_shown_at_once):
    await (anna.posts_a_card() if on_a_card else anna.says("/newgame"))
    await calmly(anna, "🙋")
    await stage.wait(20)
    for number in range(0 if is_shown_at_once else 4):  # the whole budget
        await group.person(f"Cousin {number}").taps("🙋")
    await anna.taps("🤖")
    await stage.wait(0.3)
    assert ("Cook" in group.board.text) == is_shown_at_once
    assert await anna.taps("🤖") == "Already done"
    await stage.wait(20)
    assert group.board.text.count("Cook") == 1
    assert await anna.taps("🤖") == "🤖\xa0Cook (2) is in!"


async def test_with_no_pacing_there_is_no_guard(stage, group, anna):
    await stage.restart(group_calls_per_minute=0)
    await anna.says("/newgame")
    await anna.plays("🤖 🤖")
    assert group.board.text.count("Cook") == 2
